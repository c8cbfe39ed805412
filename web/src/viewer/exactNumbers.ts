/** JSON numbers that are compared by all their digits. */

/** Its value is `sign` × 0.`digits` × 10^`exponent`. The digits neither start nor end with a zero. */
interface Decimal {
  sign: number;
  digits: string;
  exponent: bigint;
}

/**
 * A number that JavaScript would round is a symbol, named by its value. So it is `===` to its equals alone, also inside
 * an array, and it is neither a string nor an object to a JSONPath.
 */
export type ExactNumber = number | symbol;

const PREFIX = "number ";

function decimalOf(text: string): Decimal {
  const [mantissa = "", power = "0"] = text.toLowerCase().split("e");
  const [whole = "", fraction = ""] = mantissa.replace("-", "").split(".");
  const all = whole + fraction;

  const start = all.search(/[1-9]/);
  if (start < 0) return { sign: 0, digits: "", exponent: 0n };

  let end = all.length;
  while (all[end - 1] === "0") end -= 1;

  return {
    sign: mantissa.startsWith("-") ? -1 : 1,
    digits: all.slice(start, end),
    exponent: BigInt(power) + BigInt(whole.length - start),
  };
}

function plainSpellingOf(text: string) {
  const { sign, digits, exponent } = decimalOf(text);
  return `${sign < 0 ? "-" : ""}0.${digits}e${exponent}`;
}

export function exactNumberOf(text: string): ExactNumber {
  const rounded = Number(text);
  if (String(rounded) === text) return rounded;

  const spelling = plainSpellingOf(text);
  const isKept = Number.isFinite(rounded) && plainSpellingOf(String(rounded)) === spelling;
  return isKept ? rounded : Symbol.for(PREFIX + spelling);
}

function textOf(value: unknown) {
  if (typeof value === "number") return String(value);

  const name = typeof value === "symbol" ? value.description : undefined;
  return name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : undefined;
}

/** Below, at or above zero, as `left` is to `right`. Nothing unless both are numbers. */
export function orderOfNumbers(left: unknown, right: unknown) {
  if (typeof left === "number" && typeof right === "number") return left - right;

  const leftText = textOf(left);
  const rightText = textOf(right);
  if (leftText === undefined || rightText === undefined) return undefined;

  const a = decimalOf(leftText);
  const b = decimalOf(rightText);
  if (a.sign !== b.sign) return a.sign - b.sign;
  if (a.exponent !== b.exponent) return a.exponent < b.exponent ? -a.sign : a.sign;
  if (a.digits !== b.digits) return a.digits < b.digits ? -a.sign : a.sign;
  return 0;
}
