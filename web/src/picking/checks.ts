/** The capture and the assertion for a value that was picked in a response. */

import { parseExactly } from "../api/exactJson";
import type { Assertion, Capture, Header } from "../api/types";
import { isCredentialName } from "../drafts/credentialNames";
import { slotsIn } from "../drafts/credentialsInText";
import { escapePlaceholders } from "../names/placeholders";
import { MASK } from "../ui/MaskedText";
import type { ValueInBody } from "../viewer/questions";

export interface Picked extends Pick<ValueInBody, "name" | "text" | "kind"> {
  from: "json" | "xml" | "header" | "status";
  /** A path or a header's name. The status has none, and neither has a value that the server would not reach. */
  expr?: string;
}

const LONGEST_EXPECTED = 1_000;
const LONGEST_SUGGESTED_NAME = 64;

/** A header's name gives the server the first header of that name. */
export function pickedHeader({ name, value }: Header, headers: Header[]): Picked {
  const isFirst = headers.find((other) => other.name === name)?.value === value;
  return { from: "header", expr: isFirst ? name : undefined, name, text: value, kind: "string" };
}

export function pickedStatus(status: number): Picked {
  return { from: "status", name: "status", text: String(status), kind: "number" };
}

/** A masked name is not the one that the server sees. */
export function canBeChecked({ from, expr }: Picked) {
  return from === "status" || (expr !== undefined && !expr.includes(MASK));
}

/** The sender's own reply shows some tokens, and an assertion is read by the whole team. */
function mayBeSecret({ name, text }: Picked) {
  return text.includes(MASK) || isCredentialName(name) || slotsIn(text, "data").length > 0;
}

function expectationOf(picked: Picked): Pick<Assertion, "op" | "value"> {
  const { kind, text } = picked;
  if (kind === "object" || kind === "array") return { op: "type", value: kind };
  if (kind === "element" || text.length > LONGEST_EXPECTED || mayBeSecret(picked)) return { op: "exists", value: null };
  if (kind === "string") return { op: "eq", value: escapePlaceholders(text) };

  const value = parseExactly(text);
  const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isRounded ? { op: "type", value: "number" } : { op: "eq", value };
}

export function assertionFor(picked: Picked): Assertion {
  return { from: picked.from, expr: picked.expr ?? "", ...expectationOf(picked) };
}

function variableNameOf(name: string) {
  const plain = name.replace(/[^\w.-]+/g, "_").replace(/^[^A-Za-z]+|_+$/g, "");
  return plain.slice(0, LONGEST_SUGGESTED_NAME) || "value";
}

/** It is named after the value, with a number if that name is `taken`. */
export function captureFor({ from, expr = "", name }: Picked, taken: string[]): Capture {
  const wanted = variableNameOf(name);

  let free = wanted;
  for (let number = 2; taken.includes(free); number++) free = `${wanted}${number}`;
  return { name: free, from, expr, auto: false };
}
