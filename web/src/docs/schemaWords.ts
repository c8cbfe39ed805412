/** What a JSON Schema says of one value, in words. */

import { LongInteger } from "../api/exactJson";
import { alternativesOf, itemsOfList, keyword, textKeyword } from "../inputs/schemaKeywords";

/** Such as "string (date-time)", "list of integer" or "string or null". */
export function typeOf(schema: unknown): string {
  const items = keyword(schema, "items");
  const format = textKeyword(schema, "format");

  function inWords(type: unknown) {
    if (type === "array") return typeOf(items) ? `list of ${typeOf(items)}` : "list";
    return format && type !== "null" ? `${String(type)} (${format})` : String(type);
  }

  const type = keyword(schema, "type");
  const types = type === undefined ? alternativesOf(schema).map(typeOf) : [type].flat().map(inWords);
  return [...new Set(types)].filter(Boolean).join(" or ");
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

const choicesOf = (schema: unknown) => keyword(schema, "enum") ?? keyword(keyword(schema, "items"), "enum");

function spelled(value: unknown) {
  if (value instanceof LongInteger) return value.digits;
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}

/** Such as "One of: open, closed" and "Default: open". */
export function factsOf(schema: unknown) {
  return Object.entries(factLabels).flatMap(([name, label]) => {
    const value = name === "enum" ? choicesOf(schema) : keyword(schema, name);
    if (value === undefined) return [];

    const values = name === "enum" ? itemsOfList(value) : [value];
    return [`${label}: ${values.map(spelled).join(", ")}`];
  });
}
