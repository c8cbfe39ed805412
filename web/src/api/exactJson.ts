/** JSON whose whole numbers keep every digit. A JavaScript number rounds those past 2^53, such as many ids. */

declare global {
  interface JSON {
    /** Absent in browsers that cannot give a number's source text either. */
    rawJSON?: (text: string) => unknown;
  }
}

/** A number that is written back to JSON as the same digits. */
class ExactNumber {
  constructor(readonly digits: string) {}

  toJSON() {
    return JSON.rawJSON?.(this.digits);
  }
}

/** A whole number that a JavaScript number would round. */
export class LongInteger extends ExactNumber {}

function keepDigits(_key: string, value: unknown, context?: { source?: string }) {
  const source = context?.source ?? "";
  const isRounded = /^-?\d+$/.test(source) && !Number.isSafeInteger(value);
  return isRounded ? new LongInteger(source) : value;
}

/** Whether `JSON.parse` could round something in this text. The shortest such number has 16 digits. */
export const mayHoldLongInteger = (text: string) => /\d{16}/.test(text);

export const parseExactly = (text: string): unknown => JSON.parse(text, keepDigits);

function keepSpelling(_key: string, value: unknown, context?: { source?: string }) {
  const source = context?.source;
  const isRespelled = typeof value === "number" && source !== undefined && source !== String(value);
  return isRespelled ? new ExactNumber(source) : value;
}

/** For JSON that is only passed on. Every number is written back as it was typed, `1.10` too. */
export const parseKeepingNumbers = (text: string): unknown => JSON.parse(text, keepSpelling);

/** Whether a parsed value is `{…}`. An exact number is an object too, but no JSON one. */
export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
}
