/** What a JSON Schema says about the field that suits its input. The server alone checks values against it. */

import { LongInteger } from "../api/exactJson";

interface Keywords {
  type?: unknown;
  format?: unknown;
  enum?: unknown;
  items?: unknown;
}

const keywordsOf = (schema: unknown): Keywords => (schema instanceof Object ? schema : {});

function typesOf(schema: unknown) {
  const types = [keywordsOf(schema).type].flat();
  return types.filter((type): type is string => typeof type === "string" && type !== "null");
}

export const isList = (schema: unknown) => typesOf(schema).includes("array");

const schemaOfOneValue = (schema: unknown) => (isList(schema) ? keywordsOf(schema).items : schema);

const isScalar = (value: unknown) => typeof value !== "object" || value instanceof LongInteger;
const spelled = (value: unknown) => (value instanceof LongInteger ? value.digits : String(value));

/** The only texts that one value may be, if the schema lists them. */
export function choicesOf(schema: unknown) {
  const one = schemaOfOneValue(schema);
  const listed = keywordsOf(one).enum;
  if (Array.isArray(listed)) return listed.filter(isScalar).map(spelled);
  return typesOf(one).join() === "boolean" ? ["true", "false"] : undefined;
}

/** Such as "integer", "date-time" or "list of string". */
export function typeInWords(schema: unknown) {
  const one = schemaOfOneValue(schema);
  const { format } = keywordsOf(one);
  const types = typesOf(one).join(" or ");
  const words = types === "string" && typeof format === "string" ? format : types;
  if (!isList(schema)) return words;
  return words ? `list of ${words}` : "list";
}
