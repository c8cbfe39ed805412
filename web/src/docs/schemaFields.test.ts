import { expect, test } from "vitest";
import { fieldsOf } from "./schemaFields";
import { factsOf, typeOf } from "./schemaWords";

const names = (schema: unknown) => fieldsOf(schema).map(({ name, required }) => (required ? `${name}*` : name));

test("lists the fields of all parts, the required ones first", () => {
  const schema = { allOf: [{ properties: { tag: {} } }, { properties: { name: {} } }], required: ["name"] };
  expect(names(schema)).toEqual(["name*", "tag"]);
  expect(names({ type: "array", items: schema })).toEqual(["name*", "tag"]);
});

test("lists each shape that has fields", () => {
  const oneOf = [{ type: "string" }, { properties: { id: {} } }, { title: "Card", properties: { number: {} } }];
  expect(names({ oneOf })).toEqual(["Option 1", "Card"]);
});

test.each([null, true, "text", [], { properties: 1, allOf: "a", required: true }])("finds nothing in %j", (schema) => {
  expect([fieldsOf(schema), factsOf(schema), typeOf(schema)]).toEqual([[], [], ""]);
});

test.each([
  [{ type: ["string", "null"], format: "date" }, "string (date) or null"],
  [{ type: "array", items: { oneOf: [{ type: "integer" }, { type: "object" }] } }, "list of integer or object"],
  [{ type: "array" }, "list"],
])("names the type of %j", (schema, words) => {
  expect(typeOf(schema)).toBe(words);
});

test("gives choices, defaults and bounds", () => {
  const schema = { items: { enum: ["open", null] }, default: [], minimum: 0 };
  expect(factsOf(schema)).toEqual(["One of: open, null", "Default: []", "At least: 0"]);
});
