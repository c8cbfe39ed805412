/** What the page asks a worker about a body, and the answers. */

import type { Format } from "./mediaTypes";

/** A body, and how it is to be shown. */
export interface Source {
  body: string;
  format: Format;
  isFormatted: boolean;
  /** A JSONPath or an XPath. Empty for the whole body. */
  filter: string;
}

export interface View {
  text: string;
  /** The body is not what its type says, so it is shown as it came. */
  isInvalid?: boolean;
  matches?: { found: number; shown: number };
}

/** The value at one place in a view. */
export interface ValueInBody {
  /** Where it stands in the view's text. */
  from: number;
  to: number;
  /** From the top of the body. Absent if no path leads to it. */
  path?: string;
  /** The nearest key, element or attribute. */
  name: string;
  /** A string without its quotes and escapes, and anything else as it is spelled. */
  text: string;
  kind: "string" | "number" | "boolean" | "null" | "object" | "array" | "element";
}

/** A view, with the way back from its text to the body. */
export interface Reading {
  view: View;
  valueAt: (offset: number) => ValueInBody | undefined;
}

/** With an offset it asks for the value there, and otherwise for the view. */
export interface Question {
  source: Source;
  offset?: number;
}

export interface Answer {
  view?: View;
  value?: ValueInBody;
  /** Why there is neither, as a sentence. */
  problem?: string;
}

/** The editor counts a line's end as one character, whatever it was. */
export const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, "\n");

export const invalidReading = (body: string): Reading => ({
  view: { text: body, isInvalid: true },
  valueAt: () => undefined,
});
