import { Buffer } from "node:buffer";
import { expect, test } from "vitest";
import { importBatch, type Batch, type Placing } from "./batch";
import { addressIn, contentsOf, decodeText, type ContentKind } from "./contents";
import { MOST_BYTES, packFolder } from "./folders";
import type { Source } from "./sources";

const kinds: [name: string, text: string, kind: ContentKind][] = [
  ["a Postman collection", '{"info": {}, "item": []}', "collection"],
  ["a Postman environment", '{"name": "Local", "values": []}', "environment"],
  ["an environment from Postman's API", '{"environment": {"values": []}}', "environment"],
  ["Postman's globals", '{"values": [], "_postman_variable_scope": "globals"}', "globals"],
  ["the oldest globals", '[{"key": "a", "value": "1"}]', "globals"],
  ["an Insomnia environment", "type: environment.insomnia.rest/5.0\nname: Local", "environment"],
  ["a .env file", "# curl http://h\r\nexport PIN=0042\r\n", "environment"],
  ["a cURL command after assignments", "A=1\ncurl http://h/$A", "collection"],
  ["an .http file with a variable", "@host = h\n\nGET {{host}}/a", "collection"],
  ["Swagger as JSON", '{"swagger": "2.0"}', "spec"],
  ["broken JSON", '{"values": [', "collection"],
  ["JSON that is no object", "null", "collection"],
];

for (const [name, text, kind] of kinds) {
  test(`${name} counts as: ${kind}`, () => expect(contentsOf(text).kind).toBe(kind));
}

const titles: [name: string, info: string, title: string | undefined][] = [
  ["plain, with a comment", "  title: Pets #1 # ours", "Pets"],
  ["in single quotes", "  title: 'Pet''s # shop'", "Pet's # shop"],
  ["in double quotes", '  "title": "Caf\\u00e9"', "Café"],
  ["after a deeper one", "  contact:\r\n    title: Boss\r\n\r\n  title: Pets", "Pets"],
  ["outside info", "  version: 1\ncomponents:\n  title: Other", undefined],
];

for (const [name, info, title] of titles) {
  test(`a YAML spec's title: ${name}`, () => {
    expect(contentsOf(`openapi: 3.1.0\ninfo:\n${info}\n`)).toEqual({ kind: "spec", title });
  });
}

test("a byte order mark and UTF-16 change nothing", () => {
  expect(decodeText(Buffer.from("\ufeffA=é"))).toBe("A=é");
  expect(decodeText(Buffer.from("\ufeffA=é", "utf16le"))).toBe("A=é");
  expect(decodeText(Buffer.from("\ufeffA=é", "utf16le").swap16())).toBe("A=é");
});

test("only a URL by itself is an address", () => {
  expect(addressIn(" https://example.test/openapi.json\n")).toBe("https://example.test/openapi.json");
  expect(addressIn("GET https://example.test/a")).toBeUndefined();
  expect(addressIn("https://example.test/a\nAccept: text/plain")).toBeUndefined();
  expect(addressIn("https://{{host}}/a")).toBeUndefined();
});

async function packed(paths: string[], content = new Blob(["x"])) {
  const { body } = await packFolder(paths.map((path) => ({ path, open: async () => content })));
  return JSON.parse(await body.text()).folder as Record<string, string>;
}

test("a Bruno folder is sent without what is not Bruno's", async () => {
  const wanted = ["bruno.json", "a/b.bru", "opencollection.yml", "a/c.yaml", ".env"];
  const others = [
    "a/.env",
    ".env.local",
    "notbruno.json",
    "files/a.png",
    ".git/a.yml",
    "a/node_modules/b/c.yml",
    ".hushpost/a.yaml",
  ];

  expect(Object.keys(await packed([...others, ...wanted]))).toEqual(wanted);
});

test("a .env is sent only from the top of a Bruno folder", async () => {
  expect(await packed(["opencollection.yml", ".env"])).toHaveProperty([".env"]);
  expect(await packed(["hushpost.yaml", "bruno.json", ".env"])).not.toHaveProperty([".env"]);
  expect(await packed(["api/bruno.json", "compose.yml", ".env"])).not.toHaveProperty([".env"]);
});

test("hushpost's folder is sent with every byte of its files", async () => {
  const bytes = Buffer.from(Array.from({ length: 20_000 }, (_, index) => index % 256));

  const folder = await packed(["hushpost.yaml", "files/a/logo.png", "README.md"], new Blob([bytes]));

  expect(Object.keys(folder)).toEqual(["hushpost.yaml", "files/a/logo.png"]);
  expect(folder["files/a/logo.png"]).toBe(bytes.toString("base64"));
});

test("a folder with nothing to import, or with too much, is refused", async () => {
  await expect(packed(["notes.txt"])).rejects.toThrow("It holds no .bru or YAML file");
  await expect(packed(["a.bru"], new Blob([new Uint8Array(MOST_BYTES)]))).rejects.toThrow("48 MiB at most");
});

/** Runs a batch against a server that refuses the sources named "broken", and gives each call in words. */
async function callsOf(sources: Record<string, ContentKind>, more: Partial<Batch> = {}) {
  const calls: string[] = [];
  const listed = Object.entries(sources).map(([name, kind]) => ({ name, kind, document: { url: name } }));

  async function importOne({ name }: Source, placing: Placing) {
    if (name === "broken") throw new Error("See line 3.");
    calls.push(`${placing.name ?? name} into ${placing.projectId ?? "the workspace"}`);
    return { format: "", projectId: placing.projectId ?? name, environmentIds: [], requests: 0, warnings: [] };
  }

  const { refusals } = await importBatch({ sources: listed, environmentsInto: "projects", ...more }, importOne);
  return [...calls, ...refusals.map(({ source }) => `${source.name} refused`)];
}

test("collections go first, an environment goes to each, and globals stay in the workspace", async () => {
  expect(await callsOf({ local: "environment", shared: "globals", pets: "collection", toys: "spec" })).toEqual([
    "pets into the workspace",
    "toys into the workspace",
    "local into pets",
    "local into toys",
    "shared into the workspace",
  ]);
});

test("a batch goes where it is told, and a typed name is the collection's", async () => {
  const sources = { local: "environment", pets: "collection" } as const;

  expect(await callsOf(sources, { projectId: "shop", name: "Zoo" })).toEqual(["Zoo into shop", "local into shop"]);
  expect(await callsOf(sources, { environmentsInto: "workspace" })).toContain("local into the workspace");
});

test("a refused file does not stop the others, but environments wait for a collection", async () => {
  expect(await callsOf({ broken: "collection", pets: "collection" })).toEqual([
    "pets into the workspace",
    "broken refused",
  ]);
  await expect(callsOf({ broken: "collection", local: "environment" })).rejects.toThrow("`broken`: See line 3.");
});
