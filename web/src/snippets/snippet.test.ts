/** Runs the programs for real, against a server on loopback. */

import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Portable } from "../api/types";
import { languages } from "./languages";
import { shortfallsOf, snippetOf } from "./snippet";
import { gatewayCurlOf, throughGateway } from "./throughGateway";

const ONE_LINE = `a"b'c \\n \\ $x \${y} #{z} \`w\` $& """ café 😀 {{key}} "hushpost-marker-0"`;
const AWKWARD = `${ONE_LINE}\r\n\t\u2028\ufeff\u0001 res.json() 12345678901234567890\n`;

const FILE_NAME = "it's a; file.bin";
const FILE = Buffer.from([0, 255, 13, 10, 200]);

interface Received {
  method?: string;
  url?: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

let received: Received | undefined;
let origin = "";
let folder = "";

const server = createServer(async (request, response) => {
  const { method, url, headers } = request;
  received = { method, url, headers, body: await buffer(request) };
  response.end("not JSON");
});

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  folder = await mkdtemp(join(tmpdir(), "hushpost-snippets-"));
  await writeFile(join(folder, FILE_NAME), FILE);
});

afterAll(async () => {
  server.close();
  await rm(folder, { recursive: true });
});

function portable(fields: Partial<Portable>): Portable {
  return {
    method: "POST",
    url: `${origin}/orders`,
    headers: [],
    login: null,
    missingSignature: null,
    body: { type: "none" },
    compressed: true,
    clientCertificate: false,
    settings: {} as Portable["settings"],
    ...fields,
  };
}

interface Runner {
  name: string;
  command: string;
  fileName: string;
  write: (request: Portable) => string;
}

const programs: Runner[] = [
  { name: "fetch", command: "node", fileName: "call.mjs", write: (request) => snippetOf(request, languages.fetch) },
  { name: "Python", command: "python3", fileName: "call.py", write: (request) => snippetOf(request, languages.python) },
];

const gatewayCurl: Runner = { name: "cURL for a gateway", command: "sh", fileName: "call.sh", write: gatewayCurlOf };

async function run({ command, fileName, write }: Runner, fields: Partial<Portable>) {
  received = undefined;
  await writeFile(join(folder, fileName), write(portable(fields)));

  const env = { ...process.env, no_proxy: "127.0.0.1" };
  const { stdout } = await promisify(execFile)(command, [fileName], { cwd: folder, env });
  expect(stdout.trim()).toBe("not JSON");
  return received as unknown as Received;
}

/** Node reads each byte of a header as one character. */
const asUtf8 = (header: unknown) => Buffer.from(String(header), "latin1").toString();

describe.each([...programs, gatewayCurl])("$name", { timeout: 120_000 }, (runner) => {
  test("sends the method, URL, headers and body as they are", async () => {
    const { method, url, headers, body } = await run(runner, {
      method: "PURGE",
      url: `${origin}/a%2Fb/it's?x=1&x=%20+&flag`,
      headers: [
        { name: "X-It's", value: ONE_LINE },
        { name: "X-Twice", value: "1" },
        { name: "x-twice", value: "2" },
        { name: "Content-Type", value: "application/json" },
      ],
      body: { type: "text", value: AWKWARD },
    });

    expect(method).toBe("PURGE");
    expect(url).toBe("/a%2Fb/it's?x=1&x=%20+&flag");
    expect(asUtf8(headers["x-it's"])).toBe(ONE_LINE);
    expect(headers).toMatchObject({ "x-twice": "1, 2", "content-type": "application/json" });
    expect(body.toString()).toBe(AWKWARD);
  });

  test("sends a GET without a body", async () => {
    expect(await run(runner, { method: "GET" })).toMatchObject({ method: "GET", body: Buffer.alloc(0) });
  });

  test("sends a file's bytes", async () => {
    const { body } = await run(runner, { body: { type: "file", value: FILE_NAME } });
    expect(body).toEqual(FILE);
  });

  test("sends each part of a form", async () => {
    const parts = [
      { name: "note", value: AWKWARD, isFile: false, contentType: null },
      {
        name: "note",
        value: "@not-a-file;type=x\r\n--hushpost-boundary-0-7MA4YWxkTrZu0gW",
        isFile: false,
        contentType: null,
      },
      { name: "photo", value: FILE_NAME, isFile: true, contentType: "image/png" },
    ];
    const { headers, body } = await run(runner, { body: { type: "parts", value: parts } });

    const reply = new Response(new Uint8Array(body), { headers: { "Content-Type": String(headers["content-type"]) } });
    const form = await reply.formData();
    const photo = form.get("photo") as File;
    expect(form.getAll("note")).toEqual([parts[0]?.value, parts[1]?.value]);
    expect(photo).toMatchObject({ name: FILE_NAME, type: "image/png" });
    expect(Buffer.from(await photo.arrayBuffer())).toEqual(FILE);
  });
});

test.each(programs)("$name signs in with Basic auth", { timeout: 120_000 }, async (runner) => {
  const { headers } = await run(runner, { login: { user: "zoë", password: ONE_LINE, scheme: { type: "basic" } } });
  expect(headers.authorization).toBe(`Basic ${Buffer.from(`zoë:${ONE_LINE}`).toString("base64")}`);
});

test.each(Object.values(languages))("$title shows each placeholder as it is typed", (language) => {
  const code = snippetOf(
    portable({
      url: "https://api.example.test/{{inPath}}?key={{inQuery}}",
      headers: [{ name: "X-Key", value: "{{inHeader}}" }],
      login: { user: "ada", password: "{{password}}", scheme: { type: "basic" } },
      body: { type: "text", value: "secret={{inBody}}" },
    }),
    language,
  );

  expect(code).toContain('"https://api.example.test/{{inPath}}?key={{inQuery}}"');
  expect(code).toContain('"{{inHeader}}"');
  expect(code).toContain('"ada:{{password}}"');
  expect(code).toContain('"secret={{inBody}}"');
  expect(code).not.toMatch(/hushpost-marker/i);
});

test.each([
  { id: "go", spelled: String.raw`"$a #{b} \"c\" \\ \u0001\n"` },
  { id: "java", spelled: String.raw`"$a #{b} \"c\" \\ \u0001\n"` },
  { id: "php", spelled: String.raw`"\$a #{b} \"c\" \\ \u{1}\n"` },
  { id: "ruby", spelled: String.raw`"$a \#{b} \"c\" \\ \u0001\n"` },
] as const)("$id runs nothing in a text", ({ id, spelled }) => {
  const request = portable({ body: { type: "text", value: '$a #{b} "c" \\ \u0001\n' } });
  expect(snippetOf(request, languages[id])).toContain(spelled);
});

test("a program says what it leaves undone", () => {
  const request = portable({
    login: { user: "ada", password: "{{password}}", scheme: { type: "digest" } },
    body: { type: "file", value: "photo.png" },
  });
  expect(shortfallsOf(request, languages.go)).toEqual([
    "It does not answer the Digest challenge. The cURL command does.",
    "Your program has to put each file's contents in.",
  ]);
});

describe("through a gateway", () => {
  const baseUrl = "https://hushpost.example.test/gateway/1";
  const bareCall = portable({
    url: "https://api.example.test/v1/?key={{key}}",
    headers: [{ name: "X-Account", value: "{{account}}" }],
  });
  const request = portable({
    url: "https://api.example.test/v1/orders?page=2&key={{key}}",
    headers: [
      { name: "Authorization", value: "Bearer {{token}}" },
      { name: "X-Account", value: "{{account}}" },
      { name: "X-Own", value: "{{own}}" },
      { name: "Accept", value: "text/csv" },
    ],
  });
  const token = { name: "Authorization", value: "Bearer {{HUSHPOST_TOKEN}}" };

  test("a saved request loses every header with a secret", () => {
    expect(throughGateway(request, { gateway: { allow: "saved", baseUrl }, bareCall })).toMatchObject({
      url: `${baseUrl}/orders?page=2`,
      headers: [token, { name: "Accept" }],
    });
  });

  test("any other call keeps the secrets that the gateway does not add", () => {
    const passed = throughGateway(request, { gateway: { allow: "any", baseUrl }, bareCall });
    expect(passed?.headers).toMatchObject([token, { name: "X-Own" }, { name: "Accept" }]);
  });

  test.each(["https://api.example.test/v10/orders", "https://other.example.test/v1/orders"])(
    "%s is not covered",
    (url) => {
      expect(throughGateway(portable({ url }), { gateway: { allow: "any", baseUrl }, bareCall })).toBeUndefined();
    },
  );
});
