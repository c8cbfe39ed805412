import { expect, test } from "vitest";
import { standsForCredential } from "./credentialUse";

const row = (name: string, value: string) => ({ name, value, enabled: true });

test.each([
  ["a bearer token", { auth: { type: "bearer", token: "{{it}}" } }],
  ["a password", { auth: { type: "basic", username: "shop", password: "{{ it }}" } }],
  ["an API key", { auth: { type: "apiKey", name: "X-Shop", in: "header", value: "{{it}}" } }],
  ["a client secret", { auth: { type: "oauth2", clientSecret: "{{it}}" } }],
  ["an Authorization header", { headers: [row("Authorization", "Bearer {{it}}")] }],
  ["a key in the query", { query: [row("api_key", "{{it}}")] }],
  ["a password in a body", { body: { type: "json", text: '{"password": "{{it}}"}' } }],
])("%s is a credential", (_place, thing) => {
  expect(standsForCredential("it", [{ url: "{{baseUrl}}" }, thing])).toBe(true);
});

test.each([
  ["a host", { url: "{{it}}:{{port}}/orders" }],
  ["a user's name", { auth: { type: "basic", username: "{{it}}", password: "{{other}}" } }],
  ["a client's id or a token URL", { auth: { type: "oauth2", clientId: "{{it}}", tokenUrl: "{{it}}" } }],
  ["an ordinary header", { headers: [row("Accept", "{{it}}")] }],
  ["a member beside a password", { body: { type: "json", text: '{"password": "{{other}}", "shop": "{{it}}"}' } }],
  ["what a description says", { description: 'password: "{{it}}"', auth: null }],
])("%s is none", (_place, thing) => {
  expect(standsForCredential("it", [thing])).toBe(false);
});

test("a credential's name is enough", () => {
  expect(standsForCredential("apiToken", [])).toBe(true);
});
