// The manual's recipe for git and CI, as it is written there, and the files' schema under Ajv.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import yaml from "js-yaml";
import { ADMIN, BINARY, startHushpost } from "./support/hushpost.js";
import { newDirectory, run } from "./support/process.js";

const hushpost = await startHushpost();
const client = { HUSHPOST_URL: hushpost.url, HUSHPOST_TOKEN: ADMIN };
const workspace = await hushpost.call("POST", "/workspaces", { name: "Acme" });

test("the recipe merges two clones, and CI applies the result", async () => {
  const manual = readFileSync(join(import.meta.dirname, "../../docs/files.md"), "utf8");
  const recipe = [...manual.matchAll(/```sh\n(.*?)```/gs)].map((block) => block[1]).join("");
  const promised = [...recipe.matchAll(/^# → (.*\n)/gm)].map((line) => line[1]).join("");

  const setUp = [
    "git config --global user.name Tester",
    "git config --global user.email tester@example.test",
    "git config --global init.defaultBranch main",
    "git init -q --bare shop.git",
  ];
  const countMerges = "git rev-list --merges --count HEAD";
  const script = ["set -eo pipefail", ...setUp, recipe, countMerges].join("\n");
  const path = `${dirname(BINARY)}:${process.env.PATH}`;
  const { status, output } = await run("bash", ["-c", script], { ...client, PATH: path });

  assert.equal(output.replace(/^warning: .* empty repository\.\n/, ""), `${promised}1\n`);
  assert.equal(status, 0);
});

test("pulled files fit the schema, and a misspelt field does not", async () => {
  const project = await hushpost.call("POST", `/workspaces/${workspace.id}/projects`, {
    name: "Wide",
    auth: { type: "oauth2", tokenUrl: "https://login.example.test", clientSecret: "fake-secret" },
  });
  const create = (things, fields) => hushpost.call("POST", `/projects/${project.id}/${things}`, fields);
  const upload = await create("uploads?name=Logo.png", new Blob(["fake"]));
  const environment = await create("environments", { name: "Production", protected: true });
  const folder = await create("folders", { name: "Orders", scripts: { pre: "one();\ntwo();" } });
  await create("requests", {
    name: "Create",
    folderId: folder.id,
    projectEnvironmentId: environment.id,
    query: [{ name: "pin", value: "0042", input: true, schema: { type: "string" } }],
    body: { type: "multipart", fields: [{ name: "logo", fileId: upload.id }] },
    captures: [{ name: "id", from: "json", expr: "$.id" }],
    assertions: [{ from: "status", op: "eq", value: 201 }],
    settings: { httpVersion: "1.1" },
  });

  const directory = newDirectory();
  await run(BINARY, ["pull", "Acme/Wide", directory], client);
  const schema = JSON.parse((await run(BINARY, ["schema"])).output);
  const fits = new Ajv({ validateFormats: false, strictTypes: false }).compile(schema);

  const paths = readdirSync(directory, { recursive: true }).filter((path) => path.endsWith(".yaml"));
  assert.equal(paths.length, 4);
  for (const path of paths) {
    const document = yaml.load(readFileSync(join(directory, path), "utf8"));
    assert.ok(fits(document), `${path}: ${JSON.stringify(fits.errors)}`);
  }
  assert.equal(fits({ name: "Create", headers: [{ name: "A", valeu: "b" }] }), false);
});
