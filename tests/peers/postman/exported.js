// A project as people write it in hushpost, to be exported. A case is a folder: its `requests`, and its own fields.

const rows = (pairs) => Object.entries(pairs).map(([name, value]) => ({ name, value }));
const off = (name) => ({ name, value: "off", enabled: false });
const post = (body, fields) => ({ method: "POST", body, ...fields });
const text = (content) => ({ type: "text", text: content, contentType: "text/plain" });
const single = (name, request) => ({ name, requests: [request] });

export const project = {
  headers: rows({ "X-Team": "shop" }),
  scripts: { pre: `pm.variables.set("order", "project");` },
};
export const variables = {
  id: "42",
  word: "tea",
  path: "v1/{{word}}",
  spaced: "a b",
  signs: 'a&b=c+d/e "f"',
  count: "7",
};
export const secrets = { key: "fake-export-key-41aa", password: "fake-export-password" };
export const upload = { name: "stock.csv", type: "text/csv", text: "sku,count\nA1,2\n" };

const URLS = [
  single("URL: variables in variables", { url: "{{base}}/{{ path }}/{{id}}?q={{word}}" }),
  single("URL: path rows", { url: "{{base}}/a/:id/:name", path: rows({ id: "{{id}}", name: "2026/17 é" }) }),
  single("URL: query rows", {
    url: "{{base}}/a?first=1",
    query: [...rows({ text: "a&b=c+d é#", empty: "", q: "{{spaced}}" }), off("no"), ...rows({ q: "again" })],
  }),
  single("URL: a row that is encoded already", { query: [{ name: "q", value: "a%2Cb,c", encode: false }] }),
  ...["PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"].map((method) => single(`Method: ${method}`, { method })),
];

const HEADERS = [
  single("Headers: rows", { headers: [...rows({ "X-A": "{{word}}", Accept: "text/csv", "X-Empty": "" }), off("X-B")] }),
  single("Headers: repeated", { headers: [...rows({ "X-A": "1" }), ...rows({ "X-A": "2" })] }),
  single("Headers: a secret", { headers: rows({ "X-Key": "{{key}}" }) }),
  {
    name: "Headers: shared",
    headers: rows({ "X-Folder": "yes", "x-team": "orders" }),
    requests: [{}, { headers: rows({ "X-Folder": "own" }) }, { headers: [off("X-Folder")] }],
  },
];

const bodies = (fileId) => [
  single("Body: JSON", post({ type: "json", text: '{"id": {{id}}, "word": "{{word}}", "total": 19.90, "é": "€"}' })),
  single("Body: JSON with comments", post({ type: "json", text: '{"a": 1 /* one */, "b": "//"} // end' })),
  single("Body: JSON of another type", post({ type: "json", text: "{}", contentType: "application/ld+json" })),
  single("Body: text", post(text("one\r\n{{word}}\n"))),
  single("Body: XML", post({ type: "text", text: "<a>{{word}}</a>", contentType: "application/xml" })),
  single("Body: a form", post({ type: "form", fields: [...rows({ a: "x y&é", b: "{{signs}}" }), off("c")] })),
  single(
    "Body: GraphQL",
    post({ type: "graphql", query: "query($id: ID) { a(id: $id) }", variables: '{"id":{{id}}}' }),
  ),
  single("Body: a file", post({ type: "file", fileId })),
  single(
    "Body: multipart",
    post({ type: "multipart", fields: [...rows({ a: "{{word}}" }), off("b"), { name: "c", fileId }] }),
  ),
  single("Body: of a GET", { body: { type: "json", text: "{}" } }),
];

const login = { username: "reader", password: "{{password}}" };
const AUTH = [
  single("Auth: Basic", { auth: { type: "basic", ...login } }),
  single("Auth: a key in a header", { auth: { type: "apiKey", name: "X-Key", value: "{{key}}", in: "header" } }),
  single("Auth: a key in the query", { auth: { type: "apiKey", name: "key", value: "{{key}}", in: "query" } }),
  single("Auth: a JWT", { auth: { type: "jwt", key: "{{key}}", claims: '{"sub":"{{id}}"}', keyId: "one" } }),
  single("Auth: a JWT with no key id", { auth: { type: "jwt", key: "{{key}}", claims: '{"sub":"{{id}}"}' } }),
  single("Auth: OAuth 1", {
    auth: { type: "oauth1", consumerKey: "app", consumerSecret: "{{key}}", timestamp: "1700000000", nonce: "once" },
  }),
  {
    name: "Auth: inherited",
    auth: { type: "bearer", token: "{{key}}" },
    requests: [{}, { auth: { type: "none" } }, { headers: rows({ Authorization: "Token {{password}}" }) }],
  },
];

const redirect = (settings) => post(text("kept"), { url: "{{base}}/redirect?to=/next", settings });
const SETTINGS = [
  single("Redirect: followed", redirect({ redirectMethod: "get" })),
  single("Redirect: with its method", redirect({ redirectMethod: "keep" })),
  single("Redirect: not followed", redirect({ followRedirects: false })),
  {
    name: "Cookies",
    requests: [
      { url: "{{base}}/cookies/?set=flavour%3Dmint" },
      { url: "{{base}}/cookies/again" },
      { url: "{{base}}/cookies/without", settings: { useCookies: false } },
    ],
  },
];

const CAPTURES = {
  text: { from: "json", expr: "$.name" },
  number: { from: "json", expr: "$.nested.list[0].n" },
  list: { from: "json", expr: "$.tags" },
  object: { from: "json", expr: "$.nested" },
  header: { from: "header", expr: "content-type" },
  group: { from: "regex", expr: '"id":(\\d+)' },
  status: { from: "status" },
};
const FLOW = [
  ...Object.entries(CAPTURES).map(([name, capture]) => ({
    name: `Capture: ${name}`,
    requests: [{ captures: [{ name, ...capture }] }, post(text(`{{${name}}}`))],
  })),
  {
    name: "Scripts",
    scripts: { pre: `pm.variables.set("order", pm.variables.get("order") + " folder");` },
    requests: [
      {
        headers: rows({ "X-Order": "{{order}}" }),
        assertions: [{ from: "status", op: "eq", value: 200 }],
        scripts: { post: `pm.test("passes", () => {});\npm.test("fails", () => pm.response.to.have.status(201));` },
      },
    ],
  },
];

/** Each is `from`, `expr`, `op` and `value`, and is put to the target's order. About half of them fail. */
const ASSERTIONS = [
  ...[200, "200", 404].flatMap((value) => ["eq", "ne", "lt", "gt"].map((op) => ["status", "", op, value])),
  ...[7, "7", "{{count}}", 8].flatMap((value) => ["eq", "ne", "lt", "gt"].map((op) => ["json", "$.id", op, value])),
  ...["eq", "ne", "lt", "gt", "contains", "matches"].map((op) => ["json", "$.missing", op, op === "matches" ? "." : 1]),
  ["json", "$.next", "eq", null],
  ["json", "$.next", "lt", 1],
  ["json", "$.tags", "eq", ["a", "b"]],
  ["json", "$.tags", "eq", ["b", "a"]],
  ["json", "$.tags", "contains", "a"],
  ["json", "$.tags", "contains", "c"],
  ["json", "$.name", "contains", "Zo"],
  ["json", "$.name", "contains", "zo"],
  ["json", "$.nested", "contains", "list"],
  ["json", "$.nested", "contains", "other"],
  ["json", "$", "contains", { id: 7 }],
  ["json", "$", "contains", { id: 8 }],
  ["json", "$['name']", "matches", "^Zo"],
  ["json", "$.name", "matches", "^o"],
  ...["$.next", "$.missing"].flatMap((path) => [true, false].map((value) => ["json", path, "exists", value])),
  ...["$.id", "$.price", "$.tags", "$.next", "$.nested"].flatMap((path) =>
    ["integer", "number", "array", "null", "object"].map((type) => ["json", path, "type", type]),
  ),
  ["json", "$", "schema", { required: ["id"] }],
  ["json", "$", "schema", { required: ["missing"] }],
  ["body", "", "schema", { required: ["id"] }],
  ["body", "", "contains", "Zoë"],
  ["body", "", "contains", "{{word}}"],
  ["body", "", "contains", 7],
  ["header", "Content-Type", "contains", "json"],
  ["header", "Content-Length", "gt", 10],
  ["header", "X-Missing", "exists", false],
  ["header", "X-Missing", "ne", "a"],
  ["regex", '"id":(\\d+)', "eq", 7],
  ["regex", "absent", "exists", true],
  ["durationMs", "", "lt", 600000],
];
const assertions = ASSERTIONS.map(([from, expr, op, value]) => ({ from, expr, op, value }));

const PASTED = "A variable's value in a query, a path row or a JSON string";

/** What Postman does otherwise, by the first cell of its row in docs/import-export.md. `fact` is what differs. */
export const DIFFERENCES = [
  {
    row: PASTED,
    fact: /: line$/,
    example: single("URL: signs in a query's variable", { query: rows({ q: "{{signs}}" }) }),
  },
  {
    row: PASTED,
    fact: /: line$/,
    example: single("URL: signs in a path row's variable", {
      url: "{{base}}/a/:name",
      path: rows({ name: "{{signs}}" }),
    }),
  },
  {
    row: PASTED,
    fact: /: (body|header content-length)$/,
    example: single("Body: signs in a JSON string's variable", post({ type: "json", text: '{"a": "{{signs}}"}' })),
  },
  {
    row: "`{{\\name}}`",
    fact: /: header x-text$/,
    example: single("URL: escaped braces", { headers: rows({ "X-Text": "{{\\word}}" }) }),
  },
  {
    row: "A text body with no `contentType`",
    fact: /: header content-type$/,
    example: single("Body: text of no type", post({ type: "text", text: "a" })),
  },
  {
    row: "A regular expression",
    fact: /matches/,
    example: single("Assert: a flag in a pattern", {
      assertions: [{ from: "json", expr: "$.name", op: "matches", value: "(?i)^zo" }],
    }),
  },
  {
    row: "A header that a response repeats",
    fact: /contains/,
    example: single("Assert: a repeated header", {
      assertions: [{ from: "header", expr: "X-Twice", op: "contains", value: "one" }],
    }),
  },
];

/** `fileId` is that of the upload. */
export const cases = (fileId) => [
  ...URLS,
  ...HEADERS,
  ...bodies(fileId),
  ...AUTH,
  ...SETTINGS,
  ...FLOW,
  single("Assert: each op", { assertions }),
];
