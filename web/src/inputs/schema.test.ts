import { expect, test } from "vitest";
import { choicesOf, isList, typeInWords } from "./schema";

const status = { type: "string", enum: ["open", "closed"] };

test("an input's field follows what its schema takes in with allOf", () => {
  const one = { allOf: [status], description: "Of the order" };
  expect(choicesOf(one)).toEqual(["open", "closed"]);
  expect(isList(one)).toBe(false);

  const many = { allOf: [{ type: "array", items: one }] };
  expect(choicesOf(many)).toEqual(["open", "closed"]);
  expect(typeInWords(many)).toBe("list of string");
});

test.each([null, true, "text", { allOf: 1, type: 2, enum: 3 }])("any text suits the schema %j", (schema) => {
  expect(choicesOf(schema)).toBeUndefined();
  expect(typeInWords(schema)).toBe("");
});
