/** What a JSON Schema says of its fields, one level at a time, for a person to read. */

import { LongInteger } from "../api/exactJson";

type Keywords = Record<string, unknown>;

export interface SchemaField {
  name: string;
  required: boolean;
  schema: unknown;
}

const isKeywords = (value: unknown): value is Keywords => value instanceof Object && !Array.isArray(value);
const keywordsOf = (schema: unknown) => (isKeywords(schema) ? schema : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The schema, and all those that it takes in with `allOf`. */
function partsOf(schema: unknown): Keywords[] {
  const keywords = keywordsOf(schema);
  return [keywords, ...listOf(keywords.allOf).flatMap(partsOf)];
}

export function keyword(schema: unknown, name: string) {
  return partsOf(schema).find((part) => part[name] !== undefined)?.[name];
}

export function textOf(schema: unknown, name: string) {
  const value = keyword(schema, name);
  return typeof value === "string" ? value : "";
}

const alternativesOf = (schema: unknown) => listOf(keyword(schema, "oneOf") ?? keyword(schema, "anyOf"));

/** Such as "string (date-time)", "list of integer" or "string or null". */
export function typeOf(schema: unknown): string {
  const items = keyword(schema, "items");
  const format = textOf(schema, "format");

  function inWords(type: unknown) {
    if (type === "array") return typeOf(items) ? `list of ${typeOf(items)}` : "list";
    return format && type !== "null" ? `${String(type)} (${format})` : String(type);
  }

  const type = keyword(schema, "type");
  const types = type === undefined ? alternativesOf(schema).map(typeOf) : [type].flat().map(inWords);
  return [...new Set(types)].filter(Boolean).join(" or ");
}

/** The fields of an object or of a list's items, the required ones first. Each shape that it may have counts as one. */
export function fieldsOf(schema: unknown): SchemaField[] {
  const items = keyword(schema, "items");
  if (items !== undefined) return fieldsOf(items);

  const parts = partsOf(schema);
  const required = new Set(parts.flatMap((part) => listOf(part.required)));
  const properties = new Map(parts.flatMap((part) => Object.entries(keywordsOf(part.properties))));
  const fields = [...properties]
    .map(([name, schema]) => ({ name, schema, required: required.has(name) }))
    .sort((one, other) => Number(other.required) - Number(one.required));

  const shapes = alternativesOf(schema)
    .filter((shape) => fieldsOf(shape).length > 0)
    .map((shape, index) => ({ name: textOf(shape, "title") || `Option ${index + 1}`, schema: shape, required: false }));

  return [...fields, ...shapes];
}

const factLabels = {
  enum: "One of",
  const: "Always",
  default: "Default",
  minimum: "At least",
  maximum: "At most",
  minLength: "Shortest",
  maxLength: "Longest",
  pattern: "Pattern",
};

function spelled(value: unknown) {
  if (value instanceof LongInteger) return value.digits;
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}

/** Such as "One of: open, closed" and "Default: open". */
export function factsOf(schema: unknown) {
  return Object.entries(factLabels).flatMap(([name, label]) => {
    const value = name === "enum" ? choicesOf(schema) : keyword(schema, name);
    if (value === undefined) return [];

    const values = name === "enum" ? listOf(value) : [value];
    return [`${label}: ${values.map(spelled).join(", ")}`];
  });
}

const choicesOf = (schema: unknown) => keyword(schema, "enum") ?? keyword(keyword(schema, "items"), "enum");
