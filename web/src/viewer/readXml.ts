/** Filters XML, and finds the value at a place in it. */

import fontoxpath from "fontoxpath";
import { Attr, Document, Element, Node, parseXmlDocument, serializeToWellFormedString, Text } from "slimdom";
import { indentXml } from "./indentXml";
import { collectMatches, type ShownMatch } from "./matches";
import { invalidReading, withPlainLineEnds, type Reading, type Source } from "./questions";
import { rememberingLast } from "./rememberingLast";
import { valueOfAttribute, XMLNS, xmlValueAt } from "./xmlValues";

const { evaluateXPath } = fontoxpath;

const parse = rememberingLast((body) => {
  try {
    return parseXmlDocument(body);
  } catch {
    return undefined;
  }
});

/** What a prefix means where the document first declares it. */
function namespaceOf(document: Document, prefix: string) {
  if (prefix === "") return null;

  for (const element of document.getElementsByTagName("*")) {
    const namespace = element.getAttributeNS(XMLNS, prefix);
    if (namespace) return namespace;
  }
  return null;
}

/** The library's message quotes the expression over several lines, and lists all that could have followed. */
function sentenceFor({ message }: Error) {
  if (message.includes("XPST0003")) {
    const column = /at <>:1:(\d+)/.exec(message)?.[1];
    return column ? `This is not a valid XPath at character ${column}.` : "This is not a valid XPath.";
  }

  const cause = /\b[A-Z]{4}\d{4}[:,] *(.*)/.exec(message)?.[1] ?? message;
  return `This XPath cannot be used. ${cause}`;
}

function evaluate(document: Document, filter: string): unknown[] {
  const options = { namespaceResolver: (prefix: string) => namespaceOf(document, prefix), disableCache: true };
  try {
    return evaluateXPath(filter, document, null, null, evaluateXPath.ALL_RESULTS_TYPE, options);
  } catch (error) {
    throw error instanceof RangeError ? error : new Error(sentenceFor(error as Error), { cause: error });
  }
}

function spell(match: unknown, { isFormatted }: Source) {
  if (match instanceof Attr || match instanceof Text) return match.nodeValue ?? "";
  if (!(match instanceof Node)) return typeof match === "object" ? JSON.stringify(match) : String(match);

  const xml = serializeToWellFormedString(match);
  return isFormatted ? indentXml(xml) : xml;
}

function valueInMatch({ match, text }: ShownMatch<unknown>, offset: number) {
  if (match instanceof Attr) return valueOfAttribute(match, { from: 0, to: text.length });

  const root = match instanceof Document ? match.documentElement : match;
  return root instanceof Element ? xmlValueAt(text, root, offset) : undefined;
}

/** Each match starts a line. */
function valueAmong(matches: ShownMatch<unknown>[], offset: number) {
  let start = 0;
  for (const match of matches) {
    const end = start + match.text.length;
    if (offset <= end) {
      const value = valueInMatch(match, offset - start);
      return value && { ...value, from: start + value.from, to: start + value.to };
    }
    start = end + 1;
  }
  return undefined;
}

export function readXml(source: Source): Reading {
  const { body, filter, isFormatted } = source;
  const document = parse(body);
  if (!document) return invalidReading(body);

  if (filter === "") {
    const text = withPlainLineEnds(isFormatted ? indentXml(body) : body);
    return { view: { text }, valueAt: (offset) => valueInMatch({ match: document, text }, offset) };
  }

  const { found, shown } = collectMatches(evaluate(document, filter), (match) =>
    withPlainLineEnds(spell(match, source)),
  );
  return {
    view: { text: shown.map(({ text }) => text).join("\n"), matches: { found, shown: shown.length } },
    valueAt: (offset) => valueAmong(shown, offset),
  };
}
