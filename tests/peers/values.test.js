// What `hushpost values` prints as a .env file, read by Node's own reader of such files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseEnv } from "node:util";
import { ADMIN, BINARY, startHushpost } from "./support/hushpost.js";
import { run } from "./support/process.js";

const VALUES = {
  "api-url": "https://h.test/?a=1#b",
  EMPTY: "",
  JSON: '{"a": "$HOME \\ `id`"}',
  LINES: "two\nlines",
  NOTE: "it's $5",
};

test("a .env reader gets the same values", async () => {
  const hushpost = await startHushpost();
  const project = await hushpost.project();
  for (const [name, value] of Object.entries(VALUES)) await project.variable(name, { value });

  const env = { HUSHPOST_URL: hushpost.url, HUSHPOST_TOKEN: ADMIN };
  const { status, output } = await run(BINARY, ["values", `${project.workspaceId}/${project.id}`], env);

  assert.equal(status, 0, output);
  assert.deepEqual({ ...parseEnv(output.replaceAll(/^warning: .*\n/gm, "")) }, VALUES);
});
