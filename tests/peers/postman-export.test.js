// A project's own run, and its Postman export under newman, put the same requests on the wire and get the same results.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { OPENING, rows } from "./postman/build.js";
import * as written from "./postman/exported.js";
import { differences } from "./postman/facts.js";
import { onServer, underNewman } from "./postman/runners.js";
import { startTarget } from "./postman/target.js";
import { startHushpost } from "./support/hushpost.js";
import { newDirectory } from "./support/process.js";

const target = await startTarget();
const server = await startHushpost({ env: { RUST_LOG: "warn" } });
const directory = newDirectory();

async function saveProject() {
  const project = await server.project();
  const create = async (things, body) => (await server.call("POST", `/projects/${project.id}/${things}`, body)).id;
  await server.call("PATCH", `/projects/${project.id}`, written.project);
  await project.variable("base", { value: target.url });
  for (const [name, value] of Object.entries(written.variables)) await project.variable(name, { value });
  for (const [name, value] of Object.entries(written.secrets)) await project.secret(name, value);

  const { name, type, text } = written.upload;
  writeFileSync(join(directory, name), text);
  const fileId = await create(`uploads?name=${name}&contentType=${type}`, new Blob([text]));

  const examples = written.DIFFERENCES.map(({ example }) => example);
  for (const { requests, ...folder } of [...written.cases(fileId), ...examples]) {
    await project.request({ url: `{{base}}${OPENING}${encodeURIComponent(folder.name)}` });
    const folderId = await create("folders", folder);
    for (const request of requests) await project.request({ url: "{{base}}/order", folderId, ...request });
  }
  return project;
}

const project = await saveProject();
const own = (await onServer(project, target, server)).facts;

const collection = await server.call("GET", `/projects/${project.id}/export?format=postman`);
// An export holds no secret, so whoever runs it gives those.
const environment = { values: rows(written.secrets) };
const exported = await underNewman({ collection, environment, directory }, target);

const differencesIn = (name) => differences(own, exported).filter((fact) => fact.name.startsWith(`${name}: `));

for (const { name } of written.cases()) {
  test(`${name}: is the same`, () => {
    assert.ok(own.values.has(`${name}: request 1: line`), "hushpost sent nothing");
    assert.deepEqual(differencesIn(name), []);
  });
}

test("the assertions that were compared both pass and fail", () => {
  const facts = [...own.values].filter(([name]) => name.startsWith("Assert: each op: json"));
  assert.deepEqual(new Set(facts.flatMap(([, results]) => results)), new Set(["passed", "failed"]));
});

const manual = readFileSync(join(import.meta.dirname, "../../docs/import-export.md"), "utf8");

for (const { row, fact, example } of written.DIFFERENCES) {
  test(`${example.name}: differs as the manual says`, () => {
    const found = differencesIn(example.name);
    assert.notDeepEqual(found, []);
    for (const { name } of found) assert.match(name, fact);
    assert.ok(manual.includes(`\n| ${row} |`), `The manual has no row for: ${row}`);
  });
}
