import { expect, test } from "vitest";
import { indentJson, isJsonTemplate } from "./indentJson";

const cases: Record<string, [text: string, laidOut: string]> = {
  "keeps digits, escapes and repeated keys": [
    '{"a":1.10,"a":1E+400,"b":"\\u00e9\\\\"}',
    '{\n  "a": 1.10,\n  "a": 1E+400,\n  "b": "\\u00e9\\\\"\n}',
  ],
  "keeps a placeholder outside a string whole": [
    '{"n":{{ n }},"o":{"p":{{p}}}}',
    '{\n  "n": {{ n }},\n  "o": {\n    "p": {{p}}\n  }\n}',
  ],
  "lets no comment swallow what follows it": [
    '["http://a.test" // one\n,2 /* a, b */]',
    '[\n  "http://a.test" // one\n  ,\n  2 /* a, b */\n]',
  ],
  "keeps empty containers on one line": ["[ { } , [ ] ]", "[\n  {},\n  []\n]"],
  "keeps text that was cut short": ['{"a":"b, c', '{\n  "a": "b, c'],
  "joins no words of what is not JSON": ["Bad gateway", "Bad gateway"],
};

for (const [name, [text, laidOut]] of Object.entries(cases)) {
  test(`formatting ${name}`, () => {
    expect(indentJson(text)).toBe(laidOut);
    expect(indentJson(laidOut)).toBe(laidOut);
  });
}

test("formatting deep nesting takes space in proportion to the text", () => {
  expect(indentJson("[".repeat(10_000)).length).toBeLessThan(10_000 * 70);
});

test.each([
  { text: '{"n": {{ n }}, {{key}}: "{{v}}"} // note', isJson: true },
  { text: "[1, /* two */ 2]", isJson: true },
  { text: "Sorry, try again: later", isJson: false },
  { text: '{"a":1}\n{"a":2}', isJson: false },
  { text: "[1 2]", isJson: false },
])("whether the request body $text is JSON to format: $isJson", ({ text, isJson }) => {
  expect(isJsonTemplate(text)).toBe(isJson);
});
