// One collection under newman and under `hushpost run`, which must report the same results in the same order.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import newman from "newman";
import * as contents from "./support/collection.js";
import { BINARY } from "./support/hushpost.js";
import { startHttpbin } from "./support/peers.js";
import { newDirectory, run } from "./support/process.js";

const httpbin = await startHttpbin();
const directory = newDirectory();
const path = (name) => join(directory, `${name}.json`);
for (const [name, content] of Object.entries(contents)) writeFileSync(path(name), JSON.stringify(content));

// From events, since newman's JSON report merges the executions of a request that a script repeats.
async function underNewman(options) {
  const results = [];
  const running = newman.run(
    {
      collection: path("collection"),
      environment: path("environment"),
      globals: path("globals"),
      iterationData: path("data"),
      envVar: [{ key: "base", value: httpbin.url }],
      ...options,
    },
    () => {},
  );
  running.on("assertion", (error, { cursor, item, assertion }) => {
    results.push({ iteration: cursor.iteration, request: item.name, name: assertion, passed: !error });
  });
  const [error, summary] = await once(running, "done");
  assert.ifError(error);
  return { status: summary.run.failures.length > 0 ? 1 : 0, results };
}

async function underHushpost(flags) {
  const report = join(newDirectory(), "report.json");
  const { status, output } = await run(BINARY, [
    ...["run", path("collection"), "-e", path("environment"), "-g", path("globals"), "-d", path("data")],
    ...["--env-var", `base=${httpbin.url}`, "-r", "json", "--reporter-json-export", report, ...flags],
  ]);
  assert.notEqual(status, 2, output);
  const results = JSON.parse(readFileSync(report, "utf8")).run.executions.flatMap(({ cursor, item, assertions }) =>
    assertions.map(({ name, passed }) => ({ iteration: cursor.iteration, request: item.name, name, passed })),
  );
  return { status, results };
}

for (const [title, options, flags, count] of [
  ["the whole collection", {}, [], 44],
  [
    "one folder, for more iterations than there are rows",
    { folder: "Signed in", iterationCount: 3 },
    ["--folder", "Signed in", "-n", "3"],
    9,
  ],
  ["a run that stops at its first failure", { bail: true }, ["--bail"], 6],
]) {
  test(title, async () => {
    const expected = await underNewman(options);
    assert.equal(expected.results.length, count);
    for (const { name, passed } of expected.results) assert.equal(passed, !name.startsWith("fails"), name);
    assert.deepEqual(await underHushpost(flags), expected);
  });
}
