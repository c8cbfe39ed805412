import { LongInteger, parseExactly } from "../api/exactJson";
import type { Assertion } from "../api/types";
import { placeholders } from "../names/placeholders";

/** What an expected value is compared as. A placeholder's value compares with text and with what it spells. */
export type ExpectedType = "text" | "number" | "boolean" | "json" | "either";

/** Whether the expected value can only be text, so that `42` there is not a number. */
function wantsText({ from, op }: Assertion) {
  if (op === "matches") return true;

  const findsText = ["xml", "header", "regex", "body"].includes(from);
  return findsText && ["eq", "ne", "contains"].includes(op);
}

/** What typed text stands for: JSON where it is JSON, else itself. */
export function valueOf(text: string, assertion: Assertion): unknown {
  if (wantsText(assertion)) return text;
  try {
    return parseExactly(text);
  } catch {
    return text;
  }
}

/** The text that stands for the stored value. Text that would read as something else is put in quotes. */
export function textOf(assertion: Assertion) {
  const { value } = assertion;
  const readsAsItself = typeof value === "string" && valueOf(value, assertion) === value;
  return readsAsItself ? value : JSON.stringify(value);
}

export function typeOf(assertion: Assertion): ExpectedType {
  const { value } = assertion;
  if (typeof value === "number" || value instanceof LongInteger) return "number";
  if (typeof value === "boolean") return "boolean";
  if (typeof value !== "string") return "json";
  return placeholders().test(value) && !wantsText(assertion) ? "either" : "text";
}

/** The same spelling as another type, if there is one: `42` for `"42"`, and `"42"` for `42`. */
export function otherReading(assertion: Assertion): Assertion | undefined {
  const { value } = assertion;
  if (typeof value !== "string") return { ...assertion, value: JSON.stringify(value) };

  const spelled = valueOf(value, assertion);
  return typeof spelled === "string" ? undefined : { ...assertion, value: spelled };
}
