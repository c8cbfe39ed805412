import { expect, test } from "vitest";
import { describeFields } from "./describeFields";

test("a request is written a row a line, with its body unescaped and names for ids", () => {
  const request = {
    id: "request-id",
    revision: 4,
    body: { type: "json", text: '{\n  "note": "hi"\n}' },
    headers: [
      { name: "Accept", value: "text/plain", enabled: true, encode: true },
      { name: "X-Debug", value: "1", enabled: false, encode: true },
    ],
    assertions: [{ from: "json", expr: "$.id", op: "eq", value: "42" }],
    projectEnvironmentId: "staging-id",
    description: "",
    method: "POST",
  };

  expect(describeFields(request, new Map([["staging-id", "Staging"]])).split("\n")).toEqual([
    "Method: POST",
    "Project environment: Staging",
    "Header Accept: text/plain",
    "Header X-Debug (enabled: no): 1",
    "Body › Type: json",
    "Body › Text:",
    "    {",
    '      "note": "hi"',
    "    }",
    'Test: json $.id eq "42"',
  ]);
});

test("a field that the page does not know is written under its own name", () => {
  expect(describeFields({ retryPolicy: { mostAttempts: 3 } })).toBe("Retry policy › Most attempts: 3");
});

test("an example is written as a block, and a request that is not deprecated does not say so", () => {
  const example = { name: "Found", status: 200, headers: [{ name: "ETag", value: "7" }], body: "one\ntwo" };

  expect(describeFields({ deprecated: false, operationId: "getPet", examples: [example] }).split("\n")).toEqual([
    "Operation ID: getPet",
    "Example 200 Found:",
    "    ETag: 7",
    "    one",
    "    two",
  ]);
  expect(describeFields({ deprecated: true })).toBe("Deprecated: yes");
});
