// A project's files under git's merge, and the files' schema under Ajv.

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

const TWO_CLONES = String.raw`
set -eo pipefail
git config --global user.name Tester
git config --global user.email tester@example.test
git config --global init.defaultBranch main
git init -q --bare shop.git

git clone -q shop.git first 2> /dev/null && cd first
mkdir -p api/requests
echo 'name: Shop' > api/hushpost.yaml
printf 'name: Health\nurl: http://shop.example.test/health\nmethod: GET\ndescription: Is it up?\n' > api/requests/health.yaml
hushpost push api Acme/Shop | tail -1
git add api && git commit -qm 'Keep the API in git' && git push -q && cd ..

git clone -q shop.git second
(cd first && sed -i 's/Is it up?/Needs no login./' api/requests/health.yaml && git commit -qam Describe && git push -q)
(cd second && sed -i 's|/health|/healthz|' api/requests/health.yaml && git commit -qam Move)
(cd second && git pull -q --no-rebase --no-edit && git push -q)

git clone -q shop.git ci && cd ci
hushpost push api Acme/Shop
hushpost diff api Acme/Shop
echo "Merges: $(git rev-list --merges --count HEAD)"
`;

test("git merges two clones' edits to one request, and a fresh clone applies the result", async () => {
  const path = `${dirname(BINARY)}:${process.env.PATH}`;
  const { status, output } = await run("bash", ["-c", TWO_CLONES], { ...client, PATH: path });

  assert.deepEqual(output.trimEnd().split("\n"), [
    "Made the project Shop: 2 added, 0 changed, 0 removed.",
    "Auto-merging api/requests/health.yaml",
    "changed: request Health (description, url)",
    "Pushed to Shop: 0 added, 1 changed, 0 removed.",
    "Merges: 1",
  ]);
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
