/** What a JSON Schema says of its fields, one level at a time, for a person to read. */

import {
  alternativesOf,
  itemsOfList,
  keyword,
  membersOfObject,
  partsOfSchema,
  textKeyword,
} from "../inputs/schemaKeywords";

export interface SchemaField {
  name: string;
  required: boolean;
  schema: unknown;
}

/** The fields of an object or of a list's items, the required ones first. Each shape that it may have counts as one. */
export function fieldsOf(schema: unknown): SchemaField[] {
  const items = keyword(schema, "items");
  if (items !== undefined) return fieldsOf(items);

  const parts = partsOfSchema(schema);
  const required = new Set(parts.flatMap((part) => itemsOfList(part.required)));
  const properties = new Map(parts.flatMap((part) => Object.entries(membersOfObject(part.properties))));
  const fields = [...properties]
    .map(([name, schema]) => ({ name, schema, required: required.has(name) }))
    .sort((one, other) => Number(other.required) - Number(one.required));

  const shapes = alternativesOf(schema)
    .filter((shape) => fieldsOf(shape).length > 0)
    .map((shape, index) => ({
      name: textKeyword(shape, "title") || `Option ${index + 1}`,
      schema: shape,
      required: false,
    }));

  return [...fields, ...shapes];
}
