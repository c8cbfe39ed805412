import { expect, test } from "vitest";
import type { Execution, RequestView, Row } from "../api/types";
import { recordedInputs } from "./recordedInputs";

type Request = Parameters<typeof recordedInputs>[1];

const input = (name: string, value = ""): Row => ({
  name,
  value,
  enabled: true,
  encode: true,
  description: "",
  input: true,
});

function read(request: Partial<Request>, record: Partial<RequestView>, used: string[] = [], overrides: string[] = []) {
  const variables = used.map((name) => ({ name })) as Execution["variables"];
  return recordedInputs(
    { request: { method: "GET", url: "https://api.test/a", headers: [], body: null, ...record }, variables, overrides },
    { url: "{{baseUrl}}/a", path: [], query: [], headers: [], body: { type: "none" }, ...request },
  );
}

test("a path's inputs are found behind a base of any length", () => {
  const request = { url: "{{baseUrl}}/repos/:owner/:repo.json?a=/b", path: [input("owner"), input("repo")] };

  expect(read(request, { url: "https://api.test/v3/repos/a%2Fb/caf%C3%A9+.json?a=/b" })).toEqual({
    typed: { "path.owner": ["a/b"], "path.repo": ["café+"] },
    unknown: [],
  });
});

test("nothing is read from a path that is no longer the request's", () => {
  const request = { url: "{{baseUrl}}/users/:id", path: [input("id")] };
  expect(read(request, { url: "https://api.test/users/7/posts" })).toEqual({ typed: {}, unknown: ["path.id"] });
});

test("a query's inputs may be repeated, left out, or as they are saved", () => {
  const query = [input("label"), input("state", "open"), input("page", "1"), input("sort")];
  const { typed } = read({ url: "/a?label=fixed", query }, { url: "/a?label=fixed&label=a%26b&label=c&page=1" });

  expect(typed).toEqual({ "query.label": ["a&b", "c"], "query.state": [] });
});

test("a saved {{name}} stays, unless something was typed in its place", () => {
  const request = { headers: [input("X-Tenant", "t-{{tenant}}")] };
  const record = (value: string) => ({ headers: [{ name: "x-tenant", value }] });

  expect(read(request, record("t-acme"), ["tenant"])).toEqual({ typed: {}, unknown: [] });
  expect(read(request, record("t-********"), ["tenant"])).toEqual({ typed: {}, unknown: [] });
  expect(read(request, record("t-acme")).typed).toEqual({ "headers.X-Tenant": ["t-acme"] });
  expect(read(request, record("other"), ["tenant"]).typed).toEqual({ "headers.X-Tenant": ["other"] });
});

test.each(["a********", "%7B%7Bsku%7D%7D"])("%s, which stands for a hidden value, is never an input", (value) => {
  const found = read({ query: [input("q")] }, { url: `/a?q=${value}` }, [], ["sku"]);
  expect(found).toEqual({ typed: {}, unknown: ["query.q"] });
});

test("a form's fields and a multipart body's texts are read", () => {
  const fields = [input("note")];
  const parts = [
    '--b\r\nContent-Disposition: form-data; name="note"; filename="a.png"\r\n\r\n<file a.png, 3 bytes>',
    '--b\r\nContent-Disposition: form-data; name="note"\r\nContent-Type: text/plain\r\n\r\none\r\n\r\ntwo',
    "--b--\r\n",
  ];
  const multipart = { type: "multipart", fields } as Request["body"];

  expect(read({ body: { type: "form", fields } }, { body: "note=a%20b" }).typed).toEqual({ "form.note": ["a b"] });
  expect(read({ body: multipart }, { body: parts.join("\r\n") }).typed).toEqual({ "form.note": ["one\r\n\r\ntwo"] });
});

test("a body keeps every digit", () => {
  const body = { type: "json", text: "{}", input: true } as Request["body"];

  expect(read({ body }, { body: "[12345678901234567891]" }).typed).toEqual({ body: ["[\n  12345678901234567891\n]"] });
  expect(read({ body }, { body: "{}" }).typed).toEqual({});
});
