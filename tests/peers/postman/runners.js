// Runs one suite in three ways: under newman, as a file under hushpost, and imported into a server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import newman from "newman";
import { BINARY } from "../support/hushpost.js";
import { newDirectory, run } from "../support/process.js";
import { rows, toCollection } from "./build.js";
import { Facts } from "./facts.js";

/** Writes a suite's files, and gives their paths. */
export function writeSuite(name, suite, target) {
  const directory = newDirectory();
  const write = (file, content) => {
    writeFileSync(join(directory, file), content);
    return join(directory, file);
  };
  const values = (title, pairs) => JSON.stringify({ name: title, values: rows(pairs) });
  const addresses = { base: target.url, other: target.otherUrl, address: new URL(target.url).host };

  for (const [file, content] of Object.entries(suite.files ?? {})) write(file, content);
  return {
    name,
    directory,
    collection: write("collection.json", JSON.stringify(toCollection(name, suite))),
    environment: write("environment.json", values("Local", { ...addresses, ...suite.environment })),
    globals: write("globals.json", values("Globals", suite.globals ?? {})),
    data: suite.data && write(suite.data.name, suite.data.text),
  };
}

/** The folder of the case that a newman item is in. */
function caseOf(item) {
  const folders = [];
  item.forEachParent((folder) => folders.push(folder.name));
  return folders.at(-1);
}

export async function underNewman(files, target) {
  const facts = new Facts();
  const { collection, environment, globals, data: iterationData, directory: workingDir } = files;
  const running = newman.run({ collection, environment, globals, iterationData, workingDir }, () => {});

  const caseAt = new Map();
  running.on("beforeItem", (_error, { cursor, item }) => caseAt.set(cursor.position, caseOf(item)));
  running.on("assertion", (error, { item, assertion }) => {
    facts.addTest(caseOf(item), assertion, error ? "failed" : "passed");
  });
  const [error, summary] = await once(running, "done");
  assert.ifError(error);

  for (const { at, cursor } of summary.run.failures) {
    if (!at.startsWith("assertion")) facts.addError(caseAt.get(cursor.position));
  }
  facts.addRequests(target.takeReceived());
  return facts;
}

/** The facts of a run, and what hushpost said beside them: of each case, and of the collection as a whole. */
async function underHushpost(args, files, target, env) {
  const report = join(newDirectory(), "report.json");
  const data = files.data ? ["-d", files.data] : [];
  const reporter = ["-r", "json", "--reporter-json-export", report];
  const { status, output } = await run(BINARY, ["run", ...args, ...data, ...reporter], env);
  assert.notEqual(status, 2, output);

  const facts = new Facts();
  const said = new Map();
  const { executions } = JSON.parse(readFileSync(report, "utf8")).run;
  for (const execution of executions) {
    const [title] = execution.item.folders;
    const { assertions, error } = execution;
    for (const { name, passed } of assertions) facts.addTest(title, name, passed ? "passed" : "failed");
    if (error && error.code !== "skipped") facts.addError(title);

    const messages = [error, ...execution.warnings, ...assertions].map((notice) => notice?.message);
    const lines = execution.console.filter(({ level }) => level === "warn").map(({ text }) => text);
    said.set(title, [said.get(title), ...messages, ...lines].filter(Boolean).join("\n"));
  }
  facts.addRequests(target.takeReceived());
  return { facts, said, saidOfAll: output };
}

export function asFile(files, target) {
  return underHushpost([files.collection, "-e", files.environment, "-g", files.globals], files, target);
}

const clientOf = (server) => ({ HUSHPOST_URL: server.url, HUSHPOST_TOKEN: server.adminToken });

export const onServer = (project, target, server) =>
  underHushpost([`${project.workspaceId}/${project.id}`], {}, target, clientOf(server));

export async function afterImport(files, target, server) {
  const { name } = files;
  const env = clientOf(server);
  const workspace = await server.call("POST", "/workspaces", { name });
  const bringIn = async (file, ...flags) => {
    const { status, output } = await run(BINARY, ["import", file, "--workspace", name, ...flags], env);
    assert.equal(status, 0, output);
    return output;
  };

  const saidOfAll = await bringIn(files.collection);
  await bringIn(files.environment, "--project", name);
  for (const { key, value } of JSON.parse(readFileSync(files.globals, "utf8")).values) {
    await server.call("POST", `/scopes/${workspace.id}/variables`, { name: key, value });
  }
  return { ...(await underHushpost([`${name}/${name}`, "-e", "Local"], files, target, env)), saidOfAll };
}
