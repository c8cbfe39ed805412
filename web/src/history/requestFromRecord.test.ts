import { expect, test } from "vitest";
import type { BareCall } from "../api/bareCall";
import type { RequestView } from "../api/types";
import { nameOfCall } from "../gateways/callName";
import { requestFromRecord } from "./requestFromRecord";

const bare: BareCall = {
  url: "{{base}}?key={{key}}",
  isResolved: true,
  request: {
    method: "GET",
    url: "https://api.example.test/v1?key=********",
    headers: [
      { name: "Authorization", value: "Bearer ********" },
      { name: "X-Tenant", value: "acme" },
    ],
    body: null,
  },
  sharedHeaders: ["X-Tenant"],
};

function from(record: Partial<RequestView>, overrides: string[] = []) {
  return requestFromRecord({ request: { ...bare.request, ...record }, overrides }, bare);
}

test("it has no mask, and taking one out makes no placeholder", () => {
  const { fields, leftOut } = from({
    url: "https://api.example.test/v1/a?key=********&token=********",
    headers: [{ name: "X-Signature", value: "v1 ********" }],
    body: "{********{api********Key}}",
  });

  expect(fields).toMatchObject({
    url: "{{base}}/a?key={{key}}",
    query: [],
    headers: [],
    body: { text: String.raw`{{\apiKey}}` },
  });
  expect(leftOut).toEqual(["The query parameter token", "The header X-Signature", "The masked parts of the body"]);
});

test("its path has no wildcard or placeholder", () => {
  const { fields } = from({ url: "https://api.example.test/v1/:any/{{key}}" });
  expect(fields.url).toBe(String.raw`{{base}}/%3Aany/{{\key}}?key={{key}}`);
});

test("a masked part of an address is marked, since without it the address is another", () => {
  const { fields, leftOut } = from({ url: "https://other.example.test/users/********" });

  expect(fields.url).toBe("https://other.example.test/users/{{TYPE_AGAIN}}");
  expect(leftOut).toEqual(["The masked part of the URL, for which {{TYPE_AGAIN}} stands"]);
});

test("inherited headers are not repeated, but one that replaced a shared header stays", () => {
  expect(from({}).fields.headers).toEqual([]);
  expect(from({}).leftOut).toEqual([]);
  expect(from({ headers: [{ name: "x-tenant", value: "other" }] }).fields.headers).toMatchObject([{ value: "other" }]);
});

test("the place of an override stays text, and is named", () => {
  const { fields, leftOut } = from({ body: "{{sku}}" }, ["sku", "unused"]);

  expect(fields.body).toMatchObject({ text: String.raw`{{\sku}}` });
  expect(leftOut).toEqual(["The value of the override sku, for which {{sku}} stands as text"]);
});

test.each(["<file from the caller, 3 bytes>", "--b\r\n\r\n<file a.png, 3 bytes>\r\n--b--"])(
  "a body with a file is left out: %j",
  (body) => {
    expect(from({ body })).toMatchObject({
      fields: { body: { type: "none" } },
      leftOut: ["The body, which held a file"],
    });
  },
);

const bodyFrom = (body: string) =>
  from({ body, headers: [{ name: "content-type", value: "application/json" }] }).fields.body;

test("a GraphQL body stays one, with its digits, and its text stays text", () => {
  expect(bodyFrom('{"query":"{ me }"}')).toEqual({ type: "graphql", query: "{ me }", variables: "" });
  expect(
    bodyFrom(
      String.raw`{"query":"query A {\n a(b: \"{{key}}\") }","variables":{"id": 12345678901234567891, "c": "{{key}}"}}`,
    ),
  ).toEqual({
    type: "graphql",
    query: 'query A {\n a(b: "{{\\key}}") }',
    variables: String.raw`{"id": 12345678901234567891, "c": "{{\key}}"}`,
  });
});

test.each(['{"query":"red shoes"}', '{"query":"{ me }","variables":{},"operationName":"A"}', "null"])(
  "%s stays JSON",
  (text) => {
    expect(bodyFrom(text)).toEqual({ type: "json", text });
  },
);

test("a WebSocket's messages stay text", () => {
  expect(from({ messages: ["{{key}}"] }).fields.messages).toEqual([{ text: String.raw`{{\key}}`, enabled: true }]);
});

test.each(["https://api.example.test/v10/a", "https://api.example.test/v1/********"])(
  "a gateway's call to %s is refused",
  (url) => {
    expect(() => nameOfCall({ ...bare.request, url }, bare)).toThrow("path is not known");
  },
);
