// OAuth 1 and generated values, under newman and under `hushpost run`.

import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import newman from "newman";
import { BINARY } from "./support/hushpost.js";
import { newDirectory, run } from "./support/process.js";

const requireAsNewman = createRequire(import.meta.resolve("newman"));
const generators = requireAsNewman("postman-collection/lib/superstring/dynamic-variables");

const seen = [];
const server = createServer(async (request, response) => {
  seen.push({ target: request.url, authorization: request.headers.authorization, body: await text(request) });
  response.end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close());
const base = `http://127.0.0.1:${server.address().port}`;

const pairs = (values) => Object.entries(values).map(([key, value]) => ({ key, value }));

function collectionOf(request) {
  const schema = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";
  return { info: { name: "Values", schema }, item: [{ name: "Request", request }] };
}

async function sentByNewman(request) {
  const [error] = await once(
    newman.run({ collection: collectionOf(request) }, () => {}),
    "done",
  );
  assert.ifError(error);
  return seen.splice(0);
}

async function sentByHushpost(request) {
  const file = join(newDirectory(), "collection.json");
  writeFileSync(file, JSON.stringify(collectionOf(request)));
  const { status, output } = await run(BINARY, ["run", file]);
  assert.equal(status, 0, output);
  return seen.splice(0);
}

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const KEYS = {
  consumerKey: "app one",
  consumerSecret: "fake&consumer é",
  token: "fake/token",
  tokenSecret: "fake+token-secret",
  privateKey: privateKey.export({ type: "pkcs8", format: "pem" }),
  timestamp: "1700000000",
  nonce: "once",
  version: "1.0",
  realm: "The shop",
  callback: "http://127.0.0.1/back?a=1",
  verifier: "v1",
  includeBodyHash: true,
};
const BODIES = {
  "no body": { method: "GET" },
  "a raw body": { method: "POST", body: { mode: "raw", raw: "pay 10 €" } },
  "a form": { method: "POST", body: { mode: "urlencoded", urlencoded: pairs({ b: "x y", a: "é&" }) } },
};

for (const signatureMethod of ["HMAC-SHA1", "HMAC-SHA256", "HMAC-SHA512", "RSA-SHA256", "RSA-SHA512", "PLAINTEXT"]) {
  for (const [title, fields] of Object.entries(BODIES)) {
    for (const addParamsToHeader of [true, false]) {
      test(`OAuth 1 with ${signatureMethod} and ${title}, ${addParamsToHeader ? "in" : "outside"} the header`, async () => {
        const auth = { type: "oauth1", oauth1: pairs({ ...KEYS, signatureMethod, addParamsToHeader }) };
        const request = { ...fields, url: `${base}/a%20b?z=1&a=2&a=10&empty=`, auth };

        const expected = await sentByNewman(request);

        assert.match(JSON.stringify(expected), /oauth_signature=/);
        assert.deepEqual(await sentByHushpost(request), expected);
      });
    }
  }
}

test("each of Postman's generated names has a value", async () => {
  const names = Object.keys(generators);
  const raw = JSON.stringify(Object.fromEntries(names.map((name) => [name, `{{${name}}}`])));
  const body = { mode: "raw", raw, options: { raw: { language: "json" } } };

  const [sent] = await sentByHushpost({ method: "POST", url: base, body });

  const values = JSON.parse(sent.body);
  assert.equal(names.length, 118);
  for (const name of names) assert.match(values[name], /^[^{]+$/, name);

  const iban = values.$randomBankAccountIban;
  const digits = [...(iban.slice(4) + iban.slice(0, 4))].map((character) => parseInt(character, 36));
  assert.equal(BigInt(digits.join("")) % 97n, 1n, iban);
});
