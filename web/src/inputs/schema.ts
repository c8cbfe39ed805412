/** What a JSON Schema says about the field that suits its input. */

import { LongInteger } from "../api/exactJson";
import { keyword, textKeyword } from "./schemaKeywords";

function typesOf(schema: unknown) {
  const types = [keyword(schema, "type")].flat();
  return types.filter((type): type is string => typeof type === "string" && type !== "null");
}

export const isList = (schema: unknown) => typesOf(schema).includes("array");

const schemaOfOneValue = (schema: unknown) => (isList(schema) ? keyword(schema, "items") : schema);

const isScalar = (value: unknown) => typeof value !== "object" || value instanceof LongInteger;
const spelled = (value: unknown) => (value instanceof LongInteger ? value.digits : String(value));

/** The only texts that one value may be, if the schema lists them. */
export function choicesOf(schema: unknown) {
  const one = schemaOfOneValue(schema);
  const listed = keyword(one, "enum");
  if (Array.isArray(listed)) return listed.filter(isScalar).map(spelled);
  return typesOf(one).join() === "boolean" ? ["true", "false"] : undefined;
}

/** Such as "integer", "date-time" or "list of string". */
export function typeInWords(schema: unknown) {
  const one = schemaOfOneValue(schema);
  const format = textKeyword(one, "format");
  const types = typesOf(one).join(" or ");
  const words = types === "string" && format ? format : types;
  if (!isList(schema)) return words;
  return words ? `list of ${words}` : "list";
}
