/** How a `{{name}}` is spelled, as src/model/rules/template.rs reads it. */

import { parseExactly } from "../api/exactJson";

/** Finds placeholders, with the name as group 1. A new one each time, since a global pattern has state. */
export const placeholders = () => /\{\{[ \t]*(\$?[A-Za-z_][\w.-]*)[ \t]*\}\}/g;

/** The opening of a placeholder, or of one that is escaped already. */
const OPENING = /\{\{[ \t]*(?=\\*\$?[A-Za-z_][\w.-]{0,255}[ \t]*\}\})/g;

/** A text that is sent as `text` and calls for no variable: `{{name}}` becomes `{{\name}}`. */
export const escapePlaceholders = (text: string) => text.replace(OPENING, "$&\\");

/** A copy of `value` in which every `{{from}}`, in any string at any depth, is `{{to}}`. */
export function replaceName<Value>(value: Value, from: string, to: string): Value {
  const replace = (text: string) =>
    text.replace(placeholders(), (whole, name) => (name === from ? `{{${to}}}` : whole));
  const replaced = JSON.stringify(value, (_key, part: unknown) => (typeof part === "string" ? replace(part) : part));
  return parseExactly(replaced) as Value;
}
