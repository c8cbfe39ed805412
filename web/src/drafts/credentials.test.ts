import { expect, test } from "vitest";
import { concealCredentials, placesToTypeAgain, restoreCredentials, TYPE_AGAIN } from "./credentials";

const TYPED = "fake-typed-1";

const header = (name: string, value: string) => ({ headers: [{ name, value, enabled: true }] });
const body = (text: string) => ({ body: { type: "json", text } });
const script = (pre: string) => ({ scripts: { pre, post: "" } });

const typed: Record<string, object> = {
  "a bearer token": { auth: { type: "bearer", token: TYPED } },
  "an API key": { auth: { type: "apiKey", name: "X-Thing", value: TYPED, in: "header" } },
  "a key given as a username": { auth: { type: "basic", username: TYPED, password: "" } },
  "a credential beside a placeholder": { auth: { type: "bearer", token: `{{prefix}}${TYPED}` } },
  "a client key": { clientCertificate: { certificate: "", key: TYPED } },
  "a URL's password": { url: `https://user:${TYPED}@example.test/` },
  "a URL's password with an @ in it": { url: `https://user:a@${TYPED}@example.test/` },
  "a URL's password, half typed": { url: `https://user:${TYPED}` },
  "the password of a URL with no scheme": { url: `user:${TYPED}@example.test` },
  "a token as a URL's user": { url: `https://${TYPED}@example.test/` },
  "a URL's query": { url: `{{baseUrl}}/a?page=1&api%5Fkey=${TYPED}&b=2` },
  "an Authorization header": header("authorization", `Bearer ${TYPED}`),
  "a cookie beside a placeholder": header("Cookie", `a={{a}}; b=${TYPED}`),
  "a header named like one": header("X-Api-Key", TYPED),
  "a header with no name yet": header("", TYPED),
  "a bearer token in any header": header("X-Forward", `Bearer ${TYPED}`),
  "a query row": { query: [{ name: "key", value: TYPED }] },
  "a form field": { body: { type: "form", fields: [{ name: "user[password]", value: TYPED }] } },
  "JSON in a form field": { body: { type: "form", fields: [{ name: "data", value: `{"token":"${TYPED}"}` }] } },
  "a JSON member": body(`{"a": {"clientSecret"\n: "x\\"${TYPED}"}}`),
  "a JSON member, half typed": body(`{"password": "${TYPED}`),
  "a JSON member without quotes": body(`{"password": ${TYPED}}`),
  "a JSON member with a space in its name": body(`{"api key": "${TYPED}"}`),
  "a JSON array": body(`{"tokens": ["a]", "${TYPED}"]}`),
  "JSON in a JSON string": body(JSON.stringify({ inner: JSON.stringify({ password: TYPED }) })),
  "an XML element in prose": { description: `Such as <password>${TYPED}</password>.` },
  "an XML element": body(`<a><wsse:Password Type="text">${TYPED}</wsse:Password></a>`),
  "a line of YAML": body(`user: a\npassword: ${TYPED}\n`),
  "a private key": body(`-----BEGIN PRIVATE KEY-----\n${TYPED}`),
  "a GraphQL argument": { body: { type: "graphql", query: `{ login(password: "${TYPED}") }`, variables: "" } },
  "GraphQL variables as an object": { body: { type: "graphql", query: "", variables: { a: { token: TYPED } } } },
  "a script's constant": script(`const apiKey = '${TYPED}';`),
  "a script's argument": script(`pm.environment.set("token", "${TYPED}");`),
  "a test's expected value": { assertions: [{ from: "json", expr: "$.token", op: "eq", value: TYPED }] },
};

for (const [name, fields] of Object.entries(typed)) {
  test(`left out of a stored draft: ${name}`, () => {
    const concealed = concealCredentials(fields, {});
    expect(JSON.stringify(concealed.fields)).not.toContain(TYPED);
    expect(concealed.isIncomplete).toBe(true);
    expect(placesToTypeAgain(concealed.fields)).toHaveLength(1);
  });

  test(`taken from the saved request again: ${name}`, () => {
    const concealed = concealCredentials(fields, fields);
    expect(JSON.stringify(concealed.fields)).not.toContain(TYPED);
    expect(concealed.isIncomplete).toBe(false);
    expect(restoreCredentials(concealed.fields, fields)).toEqual(fields);
  });
}

const harmless: Record<string, object> = {
  "placeholders for credentials": {
    url: "https://{{user}}:{{password}}@{{host}}:{{port}}/a?token={{token}}",
    auth: { type: "bearer", token: "{{ token }}" },
    headers: [
      { name: "Authorization", value: "Bearer {{token}}" },
      { name: "Cookie", value: "a={{a}}; b={{b}}" },
    ],
    ...body('{"password": "{{password}}", "token": {{token}}, "secret": true}'),
  },
  "a port": { url: "http://localhost:8080/a" },
  "names that only resemble a credential's": body('{"key": "colour", "nextPageToken": "abc", "tokenUrl": "/t"}'),
  "a script that moves a token": script('const token = pm.response.json().token;\npm.environment.set("token", token);'),
  "a GraphQL variable's type": { body: { type: "graphql", query: "query ($token: String!) { a(token: $token) }" } },
  "a placeholder in prose": { description: "Send `Bearer <token>`.\n\nMore follows." },
  "prose about credentials": { description: "Auth: send a Bearer token. Basic auth is off." },
};

for (const [name, fields] of Object.entries(harmless)) {
  test(`stored as it is: ${name}`, () => {
    expect(concealCredentials(fields, {})).toEqual({ fields, isIncomplete: false });
  });
}

test("only the credential is left out of a text, and its place is named", () => {
  const { fields } = concealCredentials(body(`{"user": "a", "password": "${TYPED}", "n": 1}`), {});
  expect(fields).toEqual(body(`{"user": "a", "password": "${TYPE_AGAIN}", "n": 1}`));
  expect(placesToTypeAgain(fields)).toEqual(["Body › Text › password"]);
});

test("a saved credential that is gone by the time the draft returns has to be typed", () => {
  const saved = header("X-Api-Key", TYPED);
  const { fields } = concealCredentials(saved, saved);
  expect(restoreCredentials(fields, { headers: [] })).toEqual(header("X-Api-Key", TYPE_AGAIN));
});
