import type { Assertion } from "../api/types";

/** Whether the expected value can only be text, so that `42` there is not a number. */
function wantsText({ from, op }: Assertion) {
  return op === "matches" || (["header", "regex", "body"].includes(from) && ["eq", "ne", "contains"].includes(op));
}

/** What typed text stands for: JSON where it is JSON, else itself. */
export function valueOf(text: string, assertion: Assertion): unknown {
  if (wantsText(assertion)) return text;
  try {
    const value: unknown = JSON.parse(text);
    // As a number it would lose digits on its way to the server.
    return Number.isInteger(value) && !Number.isSafeInteger(value) ? text : value;
  } catch {
    return text;
  }
}

export function textOf(assertion: Assertion) {
  const { value } = assertion;
  return typeof value === "string" && valueOf(value, assertion) === value ? value : JSON.stringify(value);
}
