/** Filters JSON, and finds the value at a place in it. All that is shown is cut from the body's own text. */

import { JSONPathEnvironment, JSONPathError, JSONPathRecursionLimitError, type JSONValue } from "json-p3";
import { parseTree, type Node } from "jsonc-parser";
import { indentJson, isJson } from "../editor/indentJson";
import { compareExactly, exactValueOf } from "./exactComparisons";
import { jsonPathOf, type Step } from "./jsonPaths";
import { wholeJsonView } from "./jsonView";
import { withOnesForLeadingZeros, withoutLeadingZeros } from "./leadingZeros";
import { collectMatches } from "./matches";
import { invalidReading, withPlainLineEnds, type Reading, type Source, type ValueInBody } from "./questions";
import { rememberingLast } from "./rememberingLast";

const environment = new JSONPathEnvironment({ maxRecursionDepth: 1_000 });

const endOf = (node: Node) => node.offset + node.length;
const nameOf = (member: Node) => String(member.children?.[0]?.value);

const indexes = new WeakMap<Node, Map<string, Node | undefined>>();

/** Of two members with one name the last counts, as it does on the server. */
function childOf(parent: Node, step: Step) {
  const children = parent.children ?? [];
  if (typeof step === "number") return children[step];

  let index = indexes.get(parent);
  if (!index) {
    index = new Map(children.map((member) => [nameOf(member), member.children?.[1]]));
    indexes.set(parent, index);
  }
  return index.get(step);
}

function nodeAtSteps(root: Node | undefined, steps: Step[]) {
  return steps.reduce((node, step) => node && childOf(node, step), root);
}

/** The innermost value at `offset`. A member's name stands for its value. */
function descend(root: Node, offset: number) {
  const steps: Step[] = [];
  let node = root;

  for (;;) {
    const children = node.children ?? [];
    const position = children.findIndex((child) => child.offset <= offset && offset <= endOf(child));
    const child = children[position];
    if (!child) return { node, steps };

    steps.push(node.type === "object" ? nameOf(child) : position);
    node = node.type === "object" ? (child.children?.[1] ?? child) : child;
  }
}

/** A line's indent and its comma belong to the value on that line, not to the one around it. */
function ontoValue(text: string, offset: number) {
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  const indent = /[ \t]*/y;
  indent.lastIndex = lineStart;
  indent.test(text);
  if (offset < indent.lastIndex) return indent.lastIndex;

  return text.startsWith(",\n", offset - 1) ? offset - 1 : offset;
}

/** `stepsInBody` turns the steps from the top of `text` into those from the top of the body. */
function valuesIn(text: string, stepsInBody: (steps: Step[]) => Step[] | undefined): Reading["valueAt"] {
  let root: Node | undefined;

  return (offset) => {
    root ??= parseTree(text);
    if (!root) return undefined;

    const found = descend(root, ontoValue(text, offset));
    const steps = stepsInBody(found.steps);
    if (!steps) return undefined;

    const { node } = found;
    const isHiddenByLaterMember = nodeAtSteps(root, found.steps) !== node;
    return {
      from: node.offset,
      to: endOf(node),
      path: isHiddenByLaterMember ? undefined : jsonPathOf(steps),
      name: steps.findLast((step) => typeof step === "string") ?? "",
      text: node.type === "string" ? String(node.value) : text.slice(node.offset, endOf(node)),
      kind: node.type as ValueInBody["kind"],
    };
  };
}

function compile(filter: string) {
  if (!filter.startsWith("$")) throw new Error("A JSONPath starts with $, as in $.items[0].id or $..id.");

  try {
    // This one is for the place of a fault, which respelling a number would move.
    environment.compile(withOnesForLeadingZeros(filter));
    return environment.compile(withoutLeadingZeros(filter));
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error;

    // The library ends its message with a piece of the expression and an index.
    const cause = error.message.replace(/ \('.*':-?\d+\)$/s, "");
    const { index } = error.token;
    const place = index >= 0 && index < filter.length ? `at character ${index + 1}` : "at its end";
    throw new Error(`This is not a valid JSONPath ${place}: ${cause}.`, { cause: error });
  }
}

/** The library reads `value`. `root` has the place of each of its parts in the text. */
interface Parsed {
  value: JSONValue;
  root: Node;
}

const parse = rememberingLast((body): Parsed | undefined => {
  const root = isJson(body) ? parseTree(body) : undefined;
  return root && { value: exactValueOf(root, body) as JSONValue, root };
});

function matchesOf({ body, filter }: Source, { value, root }: Parsed) {
  const query = compile(filter);
  compareExactly(query);

  try {
    return collectMatches(query.lazyQuery(value), ({ location }) => {
      const node = nodeAtSteps(root, location);
      return node ? body.slice(node.offset, endOf(node)) : "null";
    });
  } catch (error) {
    throw error instanceof JSONPathRecursionLimitError ? new RangeError(error.message) : error;
  }
}

/** As in a capture, one match is shown as it is, and several as an array. */
function readMatches(source: Source): Reading {
  const parsed = parse(source.body);
  if (!parsed) return invalidReading(source.body);

  const { found, shown } = matchesOf(source, parsed);
  const joined = shown.map(({ text }) => text).join(",");
  const json = found > 1 ? `[${joined}]` : joined;
  const text = source.isFormatted ? indentJson(json) : withPlainLineEnds(json);

  function stepsInBody(steps: Step[]) {
    const [position, ...inside] = found > 1 ? steps : [0, ...steps];
    const location = shown[Number(position)]?.match.location;
    return location && [...location, ...inside];
  }

  return { view: { text, matches: { found, shown: shown.length } }, valueAt: valuesIn(text, stepsInBody) };
}

export function readJson(source: Source): Reading {
  if (source.filter !== "") return readMatches(source);

  const view = wholeJsonView(source);
  if (view.isInvalid) return invalidReading(source.body);
  return { view, valueAt: valuesIn(view.text, (steps) => steps) };
}
