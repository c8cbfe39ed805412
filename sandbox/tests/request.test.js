import assert from "node:assert/strict";
import { test } from "node:test";
import { logged, row, Sandbox } from "./worker.js";

const sandbox = new Sandbox();

async function changes(source, request) {
  const outcome = await sandbox.pre(source, request);
  assert.equal(outcome.error, null);
  return outcome.request;
}

test("reading a request changes nothing", async () => {
  const request = {
    url: "{{base.url}}:8080/a/b?x=1&flag#top",
    query: [row("y", "2"), row("z", "3", { enabled: false })],
  };
  const source = `const { url } = pm.request; JSON.stringify(pm.request);
    console.log(String(url), url.host, url.port, url.path, url.getPathWithQuery(), url.query.get("y"))`;
  const outcome = await sandbox.pre(source, request);
  assert.equal(outcome.request, null);
  assert.deepEqual(logged(outcome), [
    '{{base.url}}:8080/a/b?x=1&flag&y=2#top ["{{base.url}}"] 8080 ["a","b"] /a/b?x=1&flag&y=2 2',
  ]);
});

test("headers are matched in any case, and keep their other fields", async () => {
  const headers = [row("Accept", "a", { description: "why" }), row("X-Old", "b")];
  const source = `pm.request.headers.upsert({ key: "accept", value: "c" }); pm.request.removeHeader("x-old");
    pm.request.headers.add("X-Time: 12:30"); pm.request.addHeader({ key: "N", value: 1 }); pm.request.method = "put"`;
  assert.deepEqual(await changes(source, { headers }), {
    method: "PUT",
    headers: [row("accept", "c", { description: "why" }), row("X-Time", "12:30"), row("N", "1")],
  });
});

test("a query in the URL stays there, and a script's parameter goes as typed", async () => {
  const source = `pm.request.url.query.remove("a"); pm.request.url.path.push("v");
    pm.request.url.addQueryParams([{ key: "q", value: "x&y" }, { key: "e", value: encodeURIComponent("x y") }])`;
  assert.deepEqual(await changes(source, { url: "http://example.test/p?a=1&b=%20" }), {
    url: "http://example.test/p/v?b=%20",
    query: [row("q", "x%26y", { encode: false }), row("e", "x%20y", { encode: false })],
  });
});

test("a new URL replaces the query rows", async () => {
  const changed = await changes("pm.request.url = 'http://[::1]:81/?b=2'", { query: [row("a", "1")] });
  assert.deepEqual(changed, { url: "http://[::1]:81/?b=2", query: [] });
});

test("path variables are filled in for scripts, and stay rows", async () => {
  const request = { url: "http://example.test/:id", path: [row("id", "1")] };
  const outcome = await sandbox.pre("pm.request.url.variables.one('id').value = 2; console.log(request.url)", request);
  assert.deepEqual([outcome.request, logged(outcome)], [{ path: [row("id", "2")] }, ["http://example.test/2"]]);
});

test("bodies can be edited or replaced", async () => {
  const json = { type: "json", text: "{}", contentType: "application/x+json" };
  const form = { type: "multipart", fields: [row("f", "", { upload: "u1" })] };
  for (const [source, body, expected] of [
    ["pm.request.body.raw = { a: 1 }", json, { ...json, text: '{"a":1}' }],
    ["pm.request.body.update('hi')", { type: "none" }, { type: "text", text: "hi", contentType: "text/plain" }],
    [
      "pm.request.body.formdata.add({ key: 'k', value: 'v' })",
      form,
      { ...form, fields: [...form.fields, row("k", "v")] },
    ],
    [
      "pm.request.body = { mode: 'urlencoded', urlencoded: 'a=b c' }",
      json,
      { type: "form", fields: [row("a", "b c")] },
    ],
    [
      "pm.request.body.graphql.variables = { id: 1 }",
      { type: "graphql", query: "{a}", variables: "" },
      { type: "graphql", query: "{a}", variables: '{"id":1}' },
    ],
  ]) {
    assert.deepEqual(await changes(source, { body }), { body: expected });
  }
});

test("a script cannot name a file", async () => {
  const { error } = await sandbox.pre("pm.request.body = { mode: 'file', file: { src: 'a.txt' } }");
  assert.match(error.message, /mode "file" is not supported/);
});

test("after the send, a form is read back from its text and changes are dropped", async () => {
  const request = {
    headers: [row("Content-Type", "application/x-www-form-urlencoded")],
    body: { type: "text", text: "a=1%262&b=x+y" },
  };
  assert.deepEqual(await sandbox.value("request.data", { request }), { a: "1&2", b: "x y" });
  assert.equal((await sandbox.post("pm.request.method = 'PUT'")).request, null);
});
