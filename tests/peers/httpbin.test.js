// HTTP as another implementation speaks it: Digest, cookies, redirects, compression and uploads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MASK, startHushpost } from "./support/hushpost.js";
import { startHttpbin } from "./support/peers.js";

const [hushpost, httpbin] = await Promise.all([startHushpost(), startHttpbin()]);
const at = (path) => httpbin.url + path;

for (const algorithm of ["MD5", "SHA-256"]) {
  for (const qop of ["auth", "auth-int"]) {
    test(`Digest with ${algorithm} and ${qop} takes the right password only`, async () => {
      const project = await hushpost.project();
      await project.secret("password", "fake-digest-password");
      const url = at(`/digest-auth/${qop}/tester/{{password}}/${algorithm}`);
      const signIn = (password) => project.send({ url, auth: { type: "digest", username: "tester", password } });
      assert.deepEqual((await signIn("{{password}}")).json(), { authenticated: true, user: "tester" });
      assert.equal((await signIn("fake-wrong-password")).status, 401);
      await project.assertNowhere("fake-digest-password");
    });
  }
}

test("Basic auth is accepted, and its echo is masked", async () => {
  const project = await hushpost.project();
  await project.secret("password", "fake-basic-password");
  const auth = { type: "basic", username: "tester", password: "{{password}}" };
  assert.equal((await project.send({ url: at("/basic-auth/tester/{{password}}"), auth })).status, 200);
  assert.equal((await project.send({ url: at("/basic-auth/tester/another"), auth })).status, 401);
  assert.match((await project.send({ url: at("/headers"), auth })).json().headers.Authorization, /^Basic .*\*{8}/);
  await project.assertNowhere("fake-basic-password", btoa("tester:fake-basic-password"));
});

test("a cookie that a redirect sets is sent from then on, in its project only, until it is deleted", async () => {
  const [project, other] = [await hushpost.project(), await hushpost.project()];
  const cookies = async (owner, path) => (await owner.send({ url: at(path) })).json().cookies;
  assert.deepEqual(await cookies(project, "/cookies/set?theme=dark&lang=fr"), { theme: "dark", lang: "fr" });
  assert.deepEqual(await cookies(project, "/cookies"), { theme: "dark", lang: "fr" });
  assert.deepEqual(await cookies(other, "/cookies"), {});
  assert.deepEqual(await cookies(project, "/cookies/delete?theme"), { lang: "fr" });
  await hushpost.call("DELETE", `/projects/${project.id}/cookies`);
  assert.deepEqual(await cookies(project, "/cookies"), {});
});

test("relative and absolute redirects are followed and listed", async () => {
  const project = await hushpost.project();
  for (const kind of ["relative-redirect", "absolute-redirect"]) {
    const { status, redirects } = await project.send({ url: at(`/${kind}/2`) });
    assert.equal(status, 200);
    const hops = redirects.map(({ status, url }) => ({ status, url }));
    assert.deepEqual(hops, [
      { status: 302, url: at(`/${kind}/1`) },
      { status: 302, url: at("/get") },
    ]);
  }
  assert.equal((await project.send({ url: at("/redirect/2"), settings: { followRedirects: false } })).status, 302);
  assert.equal((await project.attempt({ url: at("/redirect/50") })).error.code, "too_many_redirects");
});

test("307 and 308 keep a POST and its body, and 301, 302 and 303 make it a GET", async () => {
  const project = await hushpost.project();
  for (const status of [301, 302, 303, 307, 308]) {
    const url = at(`/redirect-to?url=/anything&status_code=${status}`);
    const { method, json } = (await project.send({ method: "POST", url, body: { type: "json", text: "[1]" } })).json();
    assert.deepEqual([status, method, json], status >= 307 ? [status, "POST", [1]] : [status, "GET", null]);
  }
});

for (const [path, flag] of Object.entries({ gzip: "gzipped", deflate: "deflated", brotli: "brotli" })) {
  test(`a ${path} body is decoded, and a secret inside it is masked`, async () => {
    const project = await hushpost.project();
    await project.secret("key", "fake-compressed-key");
    const echo = (await project.send({ url: at(`/${path}`), headers: [{ name: "X-Key", value: "{{key}}" }] })).json();
    assert.deepEqual([echo[flag], echo.headers["X-Key"]], [true, MASK]);
    await project.assertNowhere("fake-compressed-key");
  });
}

test("a multipart body carries text and every byte of a file", async () => {
  const project = await hushpost.project();
  const bytes = Buffer.from(Array.from({ length: 70_000 }, (_, index) => index % 256));
  const upload = await hushpost.call("POST", `/projects/${project.id}/uploads?name=all.bin`, new Blob([bytes]));
  const fields = [
    { name: "note", value: 'café "au lait"\r\n--' },
    { name: "skipped", value: "x", enabled: false },
    { name: "file", fileId: upload.id, contentType: "image/png" },
  ];
  const echo = (await project.send({ method: "POST", url: at("/post"), body: { type: "multipart", fields } })).json();
  assert.deepEqual(echo.form, { note: fields[0].value });
  assert.deepEqual(echo.files, { file: `data:image/png;base64,${bytes.toString("base64")}` });
});

test("query rows and form fields arrive as they were typed", async () => {
  const project = await hushpost.project();
  const text = "a+b c&d=100% é/#?";
  await project.variable("text", { value: text });
  const rows = [{ name: "a b", value: "{{text}}" }];
  const request = { method: "POST", url: at("/post"), query: rows, body: { type: "form", fields: rows } };
  const { args, form } = (await project.send(request)).json();
  assert.deepEqual([args, form], [{ "a b": text }, { "a b": text }]);
});
