import { buildSchema } from "graphql";
import { expect, test } from "vitest";
import { problemsIn } from "./problems";

const schema = buildSchema(`
  enum State { OPEN PAID }
  type Order { id: ID!, total: Int }
  type Query { order(id: ID!): Order, orders(first: Int, state: State): [Order!]! }
`);

test.each([
  { name: "nothing", query: " \n# A comment\n" },
  { name: "a valid query", query: "{ order(id: 1) { total } }" },
  { name: "a name in a string", query: '{ order(id: "{{id}}") { total } }' },
  { name: "a name as a number and an enum", query: "{ orders(first: {{ count }}, state: {{state}}) { id } }" },
  { name: "a name as a part of a number", query: "{ orders(first: 1{{zeros}}) { id } }" },
  { name: "a name as fields", query: "query ($unusedSoFar: ID) { orders { {{fields}} } }" },
  { name: "a name as arguments", query: "{ order({{arguments}}) { id } }" },
  { name: "a name as fragments", query: "{ orders { ...Parts } }\n{{fragments}}" },
  { name: "a generated value", query: "{ order(id: {{$uuid}}) { id } }" },
])("$name has no problem", ({ query }) => {
  expect(problemsIn(query, schema)).toEqual([]);
});

test("a wrong field is found at its place, also after a name", () => {
  const query = "{ order(id: {{id}}) { totl } }";
  const from = query.indexOf("totl");
  expect(problemsIn(query, schema)).toEqual([
    { message: 'Cannot query field "totl" on type "Order". Did you mean "total"?', from, to: from + 4 },
  ]);
});

test("an unused variable is a problem in a query without names", () => {
  expect(problemsIn("query ($id: ID) { orders { id } }", schema)).toMatchObject([
    { message: 'Variable "$id" is never used.' },
  ]);
});

test("without a schema, only the syntax is checked", () => {
  expect(problemsIn("{ anything }", undefined)).toEqual([]);
  expect(problemsIn("{ order(id: {{id}}) { id }", undefined)).toMatchObject([
    { message: "Syntax Error: Expected Name, found <EOF>." },
  ]);
});

test("a query that overflows the parser's stack says so", () => {
  expect(problemsIn("{ a ".repeat(100_000), schema)).toMatchObject([
    { message: "The query is nested too deeply to be checked." },
  ]);
});
