/** Finds the element or attribute at a place in XML's text. */

import type { Attr, Element } from "slimdom";
import type { ValueInBody } from "./questions";
import { pathOfAttribute, pathOfElement } from "./xmlPaths";
import { endOfToken, tokensOf, type XmlToken } from "./xmlTokens";

export const XMLNS = "http://www.w3.org/2000/xmlns/";

const ATTRIBUTE = /\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;

interface Located {
  tag: XmlToken;
  to: number;
  element: Element | null;
}

/** The innermost element around `offset`. The tags of `xml` are walked in step with the elements from `root` on. */
function locate(xml: string, root: Element, offset: number): Located | undefined {
  const open: Omit<Located, "to">[] = [];
  let next: Element | null = root;

  for (const token of tokensOf(xml)) {
    if (token.kind === "open" || token.kind === "empty") {
      open.push({ tag: token, element: next });
      next = next?.firstElementChild ?? null;
    }
    if (token.kind !== "close" && token.kind !== "empty") continue;

    const closed = open.pop();
    if (!closed) return undefined;

    const to = endOfToken(token);
    const endsLine = to === xml.length || xml[to] === "\n";
    if (closed.tag.from <= offset && (offset < to || (offset === to && endsLine))) return { ...closed, to };
    next = closed.element?.nextElementSibling ?? null;
  }
  return undefined;
}

export function valueOfAttribute(attribute: Attr, place: Pick<ValueInBody, "from" | "to">): ValueInBody {
  const { ownerElement, localName, value } = attribute;
  const path = ownerElement ? pathOfAttribute(attribute, ownerElement) : undefined;
  return { ...place, path, name: localName, text: value, kind: "string" };
}

function attributeAt(tag: XmlToken, element: Element, offset: number) {
  for (const { 0: spelled, 1: name = "", index } of tag.text.matchAll(ATTRIBUTE)) {
    const from = tag.from + index + 1;
    const to = tag.from + index + spelled.length;
    if (offset < from || offset > to) continue;

    const attribute = element.getAttributeNode(name);
    if (attribute && attribute.namespaceURI !== XMLNS) return valueOfAttribute(attribute, { from, to });
  }
  return undefined;
}

/** A line's indent belongs to the element on that line, not to the one around it. */
function pastIndent(xml: string, offset: number) {
  const indent = / *(?=<)/y;
  indent.lastIndex = xml.lastIndexOf("\n", offset - 1) + 1;
  return indent.test(xml) ? Math.max(offset, indent.lastIndex) : offset;
}

/** `xml` is the text of `root`. */
export function xmlValueAt(xml: string, root: Element, offset: number): ValueInBody | undefined {
  const { tag, to = 0, element } = locate(xml, root, pastIndent(xml, offset)) ?? {};
  // An entity can stand for elements, which then have no tags of their own.
  if (!tag || !element || tag.text.slice(1).split(/[\s/>]/, 1)[0] !== element.tagName) return undefined;

  const attribute = attributeAt(tag, element, offset);
  if (attribute) return attribute;

  const holdsElements = element.firstElementChild !== null;
  return {
    from: tag.from,
    to,
    path: pathOfElement(element),
    name: element.localName,
    text: holdsElements ? xml.slice(tag.from, to) : (element.textContent ?? ""),
    kind: holdsElements ? "element" : "string",
  };
}
