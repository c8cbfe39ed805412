import { expect, test } from "vitest";
import { readJson } from "./readJson";

const read = (body: string, filter = "", isFormatted = true) => readJson({ body, filter, isFormatted, format: "json" });

function valueAt(body: string, near: string, filter = "") {
  const { view, valueAt } = read(body, filter);
  return valueAt(view.text.indexOf(near) + 1);
}

const ORDERS = String.raw`{"orders":[{"id":12345678901234567890,"total":1.10},{"id":2,"total":1E+2,"note":"\u00e9"}]}`;

test.each([
  { filter: "$.orders[0].id", text: "12345678901234567890", found: 1 },
  { filter: "$..total", text: "[\n  1.10,\n  1E+2\n]", found: 2 },
  { filter: "$.orders[?@.total > 50].note", text: String.raw`"\u00e9"`, found: 1 },
  { filter: "$.orders[?match(@.note, '.')].id", text: "2", found: 1 },
  { filter: "$.orders[-1].id", text: "2", found: 1 },
  { filter: "$.orders.length", text: "", found: 0 },
  { filter: "$.constructor", text: "", found: 0 },
])("$filter gives its matches as they were spelled", ({ filter, text, found }) => {
  expect(read(ORDERS, filter).view).toEqual({ text, matches: { found, shown: found } });
});

test.each([
  { body: '{"id":12345678901234567890}', filter: "$[?(@==12345678901234567891)]", found: 0 },
  { body: '{"id":12345678901234567890}', filter: "$[?(@>12345678901234567889)]", found: 1 },
  { body: "[12345678901234567890]", filter: "$[?@ == 1.234567890123456789e19]", found: 1 },
  { body: "[9007199254740992,9007199254740993]", filter: "$[?@ != 9007199254740992]", found: 1 },
  { body: "[-12345678901234567891,-1,0,1e400]", filter: "$[?@ >= -12345678901234567890]", found: 3 },
  { body: "[1.00000000000000000001,1.0,1e-400]", filter: "$[?@ > 0 && !(@ <= 1)]", found: 1 },
  { body: '[{"a":[9007199254740993],"b":[9007199254740992]}]', filter: "$[?@.a == @.b]", found: 0 },
  { body: '[{"a":[9007199254740993],"b":[9007199254740993]}]', filter: "$[?@.a == @.b]", found: 1 },
  { body: "[[9007199254740992,9007199254740993]]", filter: "$[?count(@[?@ < 9007199254740993]) == 1]", found: 1 },
  { body: '["9007199254740993",null,{}]', filter: "$[?@ >= 9007199254740993 || @.a < 9007199254740993]", found: 0 },
  { body: '["a",9007199254740993]', filter: "$[?match(@, '.*') || search(@, '.') || length(@) > 0 || @.*]", found: 1 },
  { body: "[0.05,0.5,0.6,0]", filter: "$[?@>0.5 || @ == 0.050 || @ == 0.0]", found: 3 },
  { body: "[0.1,0.10000000000000000001]", filter: "$[?@ > 0.01e1]", found: 1 },
  { body: '["= 0.5"]', filter: "$[?@ == '= 0.5']", found: 1 },
])("$filter compares every digit of $body", ({ body, filter, found }) => {
  expect(read(body, filter).view.matches?.found).toBe(found);
});

test("of many matches all are counted and the first are shown", () => {
  const { matches } = read(JSON.stringify(Array(10_001).fill(0)), "$[*]").view;
  expect(matches).toEqual({ found: 10_001, shown: 10_000 });
});

test.each([
  { filter: "orders", message: "A JSONPath starts with $, as in $.items[0].id or $..id." },
  { filter: "$.orders[", message: "This is not a valid JSONPath at its end: unclosed bracketed selection." },
  { filter: "$[?nope(@)]", message: "This is not a valid JSONPath at character 4: no such function 'nope'." },
  { filter: "$[?@>0.5&&nope(@)]", message: "at character 11: no such function 'nope'." },
])("$filter is refused with its cause", ({ filter, message }) => {
  expect(() => read(ORDERS, filter)).toThrow(message);
});

test.each(["Sorry, try again: {later}", '{"a":1}\n{"a":2}\n', '{"a":"cut', "{a: 1}"])(
  "%j is left as it came",
  (body) => {
    expect(read(body).view).toEqual({ text: body, isInvalid: true });
  },
);

test.each([
  "a b",
  "",
  "it's",
  'say "hi"',
  "back\\",
  "\\'",
  "line\n",
  "é😀",
  "0",
  "a.b",
  "{{{x}}}",
  "__proto__",
  "$",
  "*",
])("the path of the member %j leads back to it", (key) => {
  const body = `{"other":[{${JSON.stringify(key)}:"wanted"}]}`;
  const path = valueAt(body, "wanted")?.path ?? "";

  expect(path).not.toContain("{{");
  expect(read(body, path).view.text).toBe('"wanted"');
});

test("a member's name, its indent and its comma all stand for its value", () => {
  const { view, valueAt } = read(ORDERS);
  const line = '      "id": 12345678901234567890,';
  const start = view.text.indexOf(line);

  for (const offset of [start, start + 8, start + line.length]) {
    expect(valueAt(offset)).toMatchObject({ path: "$.orders[0].id", text: "12345678901234567890", kind: "number" });
  }
});

test("a value among matches has its path in the whole body", () => {
  expect(valueAt(ORDERS, "1E+2", "$.orders[*]")?.path).toBe("$.orders[1].total");
  expect(valueAt(ORDERS, "1E+2", "$.orders[1]")?.path).toBe("$.orders[1].total");
  expect(read(ORDERS, "$.orders[*]").valueAt(0)).toBeUndefined();
});

test("of two members with one name, only the last has a path", () => {
  const body = '{"a":{"b":"first"},"a":{"b":"last"}}';
  expect(valueAt(body, "first")).toMatchObject({ path: undefined, text: "first" });
  expect(valueAt(body, "last")?.path).toBe("$.a.b");
  expect(read(body, "$.a.b").view.text).toBe('"last"');
});

test("places in raw text count a line's end as one character", () => {
  const { view, valueAt } = read("[\r\n1,\r\n2,\r\n3\r\n]", "", false);
  expect(view.text).toBe("[\n1,\n2,\n3\n]");
  expect(valueAt(view.text.indexOf("3"))?.path).toBe("$[2]");
});
