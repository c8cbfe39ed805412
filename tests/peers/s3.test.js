// Signature Version 4 for awkward S3 keys, against MinIO, which encodes a path anew before it checks the signature.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startHushpost } from "./support/hushpost.js";
import { startMinio } from "./support/peers.js";

const KEYS = { accessKey: "fake-access-key", secretKey: "fake-minio-secret-key" };
const [hushpost, minio] = await Promise.all([startHushpost(), startMinio(KEYS)]);

const project = await hushpost.project();
await project.secret("secretKey", KEYS.secretKey);
const auth = { type: "awsSigV4", ...KEYS, secretKey: "{{secretKey}}", region: "us-east-1", service: "s3" };

/** The body of a signed request, which must succeed. */
async function send(path, fields) {
  const response = await project.send({ url: minio.url + path, auth, ...fields });
  assert.equal(response.status, 200, response.body);
  return response.body;
}
const put = (path, text, fields) => send(path, { method: "PUT", body: { type: "text", text }, ...fields });
const makeBucket = (name) => send(`/${name}`, { method: "PUT" });
const keysIn = (xml) => [...xml.matchAll(/<Key>([^<]*)</g)].map((match) => match[1]);

/** Each path as it is typed, and the key that it names. */
const PATHS = {
  "dt=2024-01-01/a(1).txt": "dt=2024-01-01/a(1).txt",
  "two words.txt": "two words.txt",
  "typed%20encoded%2B.txt": "typed encoded+.txt",
  "a+b.txt": "a+b.txt",
  "café.txt": "café.txt",
  "a,b;c:d@e$f!g*h~[i].txt": "a,b;c:d@e$f!g*h~[i].txt",
  "100%25.txt": "100%.txt",
};

for (const [index, [path, key]] of Object.entries(PATHS).entries()) {
  test(`the object ${path} is written, read back and listed`, async () => {
    const bucket = `bucket-${index}`;
    await makeBucket(bucket);
    await put(`/${bucket}/${path}`, "café ☕");
    assert.equal(await send(`/${bucket}/${path}`), "café ☕");
    assert.deepEqual(keysIn(await send(`/${bucket}`)), [key]);
  });
}

test("a path row names a key, as one segment or as several", async () => {
  const [one, several] = ["a (1)+é=.txt", "dt=2024-01-01/a (1)+é.txt"];
  await makeBucket("rows");
  await put("/rows/:key", "one", { path: [{ name: "key", value: one }] });
  await put("/rows/:key", "several", { path: [{ name: "key", value: several, encode: false }] });
  assert.deepEqual(keysIn(await send("/rows")), [one, several]);
});

test("a listing takes a query that is typed or in rows, and a name without a value", async () => {
  await makeBucket("listed");
  for (const key of ["dt=1/a b+é.txt", "dt=1/other.txt", "dt=2/a.txt"]) await put(`/listed/${key}`, "x");

  assert.deepEqual(keysIn(await send("/listed?prefix=dt=2/&list-type=2&delimiter=/")), ["dt=2/a.txt"]);
  const query = [
    { name: "prefix", value: "dt=1/a b+é" },
    { name: "list-type", value: "2" },
  ];
  assert.deepEqual(keysIn(await send("/listed", { query })), ["dt=1/a b+é.txt"]);
  assert.match(await send("/listed?location"), /<LocationConstraint/);
});

test("a wrong key is refused, and the right one is kept nowhere", async () => {
  assert.match(await send("/"), /<ListAllMyBucketsResult/);
  const refused = await project.send({ url: minio.url, auth: { ...auth, secretKey: "fake-wrong-secret-key" } });
  assert.equal(refused.status, 403);
  assert.match(refused.body, /<Code>SignatureDoesNotMatch</);
  await project.assertNowhere(KEYS.secretKey);
});

test("a path row names a key with a slash", async () => {
  await makeBucket("slashes");
  await put("/slashes/:key", "by a row", { path: [{ name: "key", value: "a/b.txt" }] });
  assert.deepEqual(keysIn(await send("/slashes")), ["a/b.txt"]);
});
