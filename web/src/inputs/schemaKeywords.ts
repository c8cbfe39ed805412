/** Reads the keywords of a JSON Schema, which may be any JSON. The server alone checks values against it. */

import { isJsonObject } from "../api/exactJson";

export const membersOfObject = (value: unknown) => (isJsonObject(value) ? value : {});

export const itemsOfList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The schema, and all those that it takes in with `allOf`. */
export function partsOfSchema(schema: unknown): Record<string, unknown>[] {
  const keywords = membersOfObject(schema);
  return [keywords, ...itemsOfList(keywords.allOf).flatMap(partsOfSchema)];
}

/** From the first part that has it. */
export function keyword(schema: unknown, name: string) {
  return partsOfSchema(schema).find((part) => part[name] !== undefined)?.[name];
}

export function textKeyword(schema: unknown, name: string) {
  const value = keyword(schema, name);
  return typeof value === "string" ? value : "";
}

export const alternativesOf = (schema: unknown) => itemsOfList(keyword(schema, "oneOf") ?? keyword(schema, "anyOf"));
