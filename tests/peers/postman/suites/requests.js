// What goes over the wire with no script: URLs, headers, bodies, auth and redirects.

import { auth, raw, request, rows, single, steps } from "../build.js";

export const collection = { variable: rows({ shop: "corner" }) };
export const environment = {
  words: "a b",
  reserved: "a&b=c#d",
  signs: "a+b/c?d:e@f,g;h[i]",
  coded: "a%20b%2Fc",
  percent: "100%",
  accents: "café €",
  quoted: '27" wide',
  quotedPassword: 'fake"word-1',
  lines: "a\nb",
  empty: "",
  route: "a/b?c=1",
  pair: "x=1&y=2",
  which: "words",
  "my name": "spaced",
};
export const files = { "note.txt": "a note\n", "photo.png": Buffer.from("89504e470d0a1a0aff", "hex") };

const off = (key, value) => ({ key, value, disabled: true });
const inParts = (parts) => ({ host: ["{{base}}"], path: ["a"], ...parts });

const urls = Object.entries({
  "no path": "{{base}}",
  "a query and no path": "{{base}}?a=1",
  slashes: "//a//b/",
  "dot segments": "/a/./b/../c",
  "a backslash": "/a\\b",
  "a fragment": "/a?b=1#c",
  "signs in a path": "/a b/é/[x]/{y}/a|b/^/`/\"/<>/'/%41/%zz/+;=,@",
  "signs in a query": "/a?a=x y&b=é&c=[1]&d={e}&f=a|b^`&g=\"<>'&h=%41%zz&i=+/?:@,;$!*()~\\",
  "empty parameters": "/a?a&b=&=c&d==",
  "a doubled ampersand": "/a?a=1&&b=2&",
  "a lone question mark": "/a?",
  "a repeated parameter": "/a?a=1&a=2&a[]=3",
  "words in a path": "/{{words}}/{{accents}}/{{coded}}/{{percent}}",
  "a route": "/{{route}}",
  "a route and a query": "/{{route}}?d=2",
  "words in a query": "/a?a={{words}}&b={{accents}}&c={{quoted}}&d={{empty}}",
  "signs in a query's value": "/a?a={{signs}}",
  "an encoded value in a query": "/a?a={{coded}}&b={{percent}}",
  "reserved signs in a query's value": "/a?a={{reserved}}",
  "pairs in a value": "/a?{{pair}}",
  "a value as a parameter's name": "/a?{{words}}=1",
  "a built name": "/{{{{which}}}}",
  "a name with a space": "/{{my name}}",
  "spaces around": " {{base}}/a ",
  "no scheme": "{{address}}/a",
  credentials: "http://ada:fake%20word@{{address}}/a",
  rows: inParts({ query: [...rows({ a: "x&y", "b=": "#", c: null, d: "" }), off("e", "1")] }),
  "path variables": inParts({
    path: [":a", ":b.json", ":c", ":d", ":e"],
    variable: rows({ a: "x y", b: "{{shop}}", c: "", e: "x/y" }),
  }),
  "a route in a path variable": inParts({ path: [":a"], variable: rows({ a: "{{signs}}" }) }),
  "an unresolved name": "/{{nobody}}",
}).map(([name, url]) => single(`URL: ${name}`, url));

const headers = Object.entries({
  repeated: [...rows({ "X-A": "1" }), { key: "X-A", value: "2" }],
  "repeated in two cases": [...rows({ "X-A": "1", "x-a": "2" }), { key: "X-A", value: "3" }],
  "disabled and empty": [off("X-A", "1"), ...rows({ "X-B": "", "": "x", "X-C": "{{empty}}" })],
  values: rows({ "X-{{shop}}": "{{quoted}}", "X-N": 5, "X-Pad": " a " }),
  accents: rows({ "X-A": "café" }),
  "in place of the defaults": rows({
    Accept: "text/x",
    "User-Agent": "mine",
    "Accept-Encoding": "identity",
    Host: "a.test",
  }),
  "a cookie": rows({ Cookie: "a=1; b=2" }),
  "as text": "X-A: 1\nX-B: 2",
  "a name with no value": rows({ "{{empty}}": "1" }),
}).map(([name, header]) => single(`Headers: ${name}`, "/a", { header }));

const JSON_HEADER = rows({ "Content-Type": "application/json" });
const form = (urlencoded) => ({ mode: "urlencoded", urlencoded });
const parts = (formdata) => ({ mode: "formdata", formdata });
const graphql = (variables) => ({ mode: "graphql", graphql: { query: 'query { a(b: "{{shop}}") }', variables } });

const bodies = Object.entries({
  text: { body: raw("{{accents}}\r\n{{lines}}") },
  XML: { body: raw("<a>{{reserved}}</a>", "xml") },
  JSON: { body: raw('{"a": "{{quoted}}", "b": "{{lines}}", "c": {{percent}}}', "json") },
  "JSON by its header": { header: JSON_HEADER, body: raw('{"a": "{{quoted}}"}') },
  "JSON with comments": { body: raw('{\n// one\n"a": "x//y" /* two */\n}', "json") },
  "JSON with comments, by its header": { header: JSON_HEADER, body: raw('{"a": 1 // one\n}') },
  "JSON under another type": { header: rows({ "content-type": "application/vnd.a+json" }), body: raw("{}", "json") },
  "empty text": { body: raw("", "json") },
  "a secret with a quote": { body: raw('{"a": "{{quotedPassword}}"}', "json") },
  "text that comes to nothing": { body: raw("{{empty}}") },
  "none with POST": { method: "POST" },
  "none with DELETE": { method: "DELETE" },
  "none with PURGE": { method: "PURGE" },
  "none with PROPFIND": { method: "PROPFIND" },
  "with GET": { method: "GET", body: raw("a") },
  "kept with GET": { method: "GET", body: raw("a"), behavior: { disableBodyPruning: true } },
  "with DELETE": { method: "DELETE", body: raw("a") },
  disabled: { body: { ...raw("a"), disabled: true } },
  "a form": { body: form([...rows({ a: "{{words}}", "b c": "{{reserved}}", d: "", e: "{{coded}}" }), off("f", "1")]) },
  "signs in a form": { body: form(rows({ a: "{{signs}}!*'()~", b: "{{accents}}", c: "{{lines}}", d: null })) },
  "a form with every row off": { body: form([off("a", "1")]) },
  multipart: { body: parts([...rows({ a: "{{accents}}", "b c": "{{lines}}", d: "" }), off("e", "1")]) },
  "a typed part": { body: parts([{ key: "a", value: "{}", contentType: "application/json" }]) },
  "multipart under a typed header": {
    header: rows({ "Content-Type": "multipart/form-data" }),
    body: parts(rows({ a: "1" })),
  },
  "files in parts": { body: parts([{ key: "a", type: "file", src: ["note.txt", "photo.png"] }]) },
  "a file": { body: { mode: "file", file: { src: "photo.png" } } },
  GraphQL: { body: graphql('{\n  "c": "{{words}}"\n}') },
  "GraphQL with no variables": { body: graphql("") },
  "a typed length": { header: rows({ "Content-Length": "1" }), body: raw("a") },
  "no content type": { body: raw("a"), behavior: { disabledSystemHeaders: { "content-type": true } } },
  "no Accept": { behavior: { disabledSystemHeaders: { accept: true } } },
}).map(([name, fields]) => single(`Body: ${name}`, "/a", fields));

const BEARER = auth("bearer", { token: "fake-bearer-1" });

const auths = [
  ...Object.entries({
    basic: auth("basic", { username: "{{accents}}", password: "fake:word" }),
    "basic with no password": auth("basic", { username: "ada" }),
    bearer: BEARER,
    "an empty bearer": auth("bearer", { token: "{{empty}}" }),
    "a key in a header": auth("apikey", { key: "X-Key", value: "fake-key-1" }),
    "a key in the query": auth("apikey", { key: "key", value: "fake key/1", in: "query" }),
    "OAuth 2": auth("oauth2", { accessToken: "fake-access-1", addTokenTo: "header" }),
    "OAuth 2 with a prefix": auth("oauth2", { accessToken: "fake-access-1", headerPrefix: "Token " }),
    "OAuth 2 in the query": auth("oauth2", { accessToken: "fake-access-1", addTokenTo: "queryParams" }),
    "OAuth 1": auth("oauth1", {
      consumerKey: "app",
      consumerSecret: "fake-consumer-1",
      token: "ada",
      tokenSecret: "fake-token-1",
      signatureMethod: "HMAC-SHA256",
      nonce: "n",
      timestamp: "1",
      version: "1.0",
      addParamsToHeader: true,
    }),
    Hawk: auth("hawk", { authId: "a", authKey: "fake-hawk-1", algorithm: "sha256", nonce: "n", timestamp: "1" }),
  }).map(([name, given]) => single(`Auth: ${name}`, "/a?b=1", { auth: given })),
  single("Auth: digest", "/digest?a=1", { auth: auth("digest", { username: "ada", password: "fake-word-1" }) }),
  single("Auth: over a typed header", "/a", { auth: BEARER, header: rows({ Authorization: "typed" }) }),
  steps(
    "Auth: inherited",
    [
      request("Inherits", "/a"),
      request("Opts out", "/a", { auth: { type: "noauth" } }),
      steps("Inner", [request("Inherits from further out", "/a")]),
    ],
    { auth: BEARER },
  ),
];

const redirects = [
  ...[301, 302, 303, 307, 308].map((code) =>
    single(`Redirect: ${code}`, `/redirect?code=${code}&to=/a`, { method: "PUT", body: raw("a"), auth: BEARER }),
  ),
  single("Redirect: the same method", "/redirect?to=/a", {
    body: raw("a"),
    behavior: { followOriginalHttpMethod: true },
  }),
  single("Redirect: not followed", "/redirect?to=/a", { behavior: { followRedirects: false } }),
  single("Redirect: with no Referer", "/redirect?to=/a", { behavior: { removeRefererHeaderOnRedirect: true } }),
  single("Redirect: too many", "/redirect?to=/redirect?to=/a", { behavior: { maxRedirects: 1 } }),
  single("Redirect: HEAD", "/redirect?to=a b", { method: "HEAD" }),
  single("Redirect: to another host", "/redirect?to={{other}}/a", { auth: BEARER, header: rows({ "X-A": "1" }) }),
  single("Redirect: a key to another host", "/redirect?to={{other}}/a", {
    auth: auth("apikey", { key: "X-Key", value: "fake-key-1" }),
  }),
];

export const cases = [...urls, ...headers, ...bodies, ...auths, ...redirects];
