import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "./worker.js";

test("the server gets text, and scripts get back what they set", async () => {
  const sandbox = new Sandbox();
  await sandbox.pre(`
    pm.environment.set("n", 5); pm.globals.set("o", { a: [1] }); pm.variables.set("b", false);
    pm.environment.set("d", new Date(0)); pm.environment.set("h", CryptoJS.enc.Utf8.parse("hi"));
    postman.setEnvironmentVariable("old", 5);`);
  const texts = sandbox.calls.filter(({ call }) => call === "set").map(({ value }) => value);
  assert.deepEqual(texts, ["5", '{"a":[1]}', "false", "1970-01-01T00:00:00.000Z", "6869", "5"]);
  const read = `[pm.environment.get("n"), pm.variables.get("o"), pm.variables.get("b"), environment.n, environment.old]`;
  assert.deepEqual(await sandbox.value(read), [5, { a: [1] }, false, 5, "5"]);
});

test("a capture replaces what a script set", async () => {
  const sandbox = new Sandbox();
  await sandbox.pre("pm.environment.set('n', 5)");
  sandbox.stores.environment.set("n", "6");
  assert.deepEqual(await sandbox.value("[pm.environment.get('n'), pm.variables.get('n')]"), ["6", "6"]);
});

test("each store keeps its own value for a name, and the strongest is sent", async () => {
  const sandbox = new Sandbox();
  const read = "[pm.environment.get('a'), pm.globals.get('a'), globals.a, pm.variables.replaceIn('{{a}}')]";
  await sandbox.pre("pm.environment.set('a', 1); pm.globals.set('a', 2)");
  assert.deepEqual(await sandbox.value(read), [1, 2, 2, "1"]);
  await sandbox.pre("pm.environment.unset('a')");
  assert.deepEqual(await sandbox.value(read), [null, 2, 2, "2"]);
});

test("unset and clear hide saved variables until they are set again", async () => {
  const sandbox = new Sandbox({ environment: { a: "env", b: "env" }, globals: { a: "global" } });
  await sandbox.pre("pm.environment.unset('a')");
  const read = "[pm.environment.has('a'), pm.variables.get('a'), pm.environment.toObject()]";
  assert.deepEqual(await sandbox.value(read), [false, "global", { b: "env" }]);
  await sandbox.pre("pm.environment.clear(); pm.environment.set('a', 'env')");
  assert.deepEqual(await sandbox.value(read), [true, "env", { a: "env" }]);
});

test("data rows, the environment's name and replaceIn", async () => {
  const sandbox = new Sandbox({ iterationData: { id: "0042" } });
  const read = "[pm.iterationData.get('id'), data, pm.environment.name, pm.variables.replaceIn({ a: ['{{id}}', 1] })]";
  assert.deepEqual(await sandbox.value(read), ["0042", { id: "0042" }, "Staging", { a: ["0042", 1] }]);
});

test("values from a JSON data file keep their types, and can be unset", async () => {
  const row = { count: 0, on: false, address: { city: "Lyon" } };
  const sandbox = new Sandbox({ iterationData: row, environment: { address: "saved" } });
  const read = "[pm.iterationData.get('count'), pm.variables.get('on'), pm.variables.get('address'), data]";
  assert.deepEqual(await sandbox.value(read), [0, false, row.address, row]);
  await sandbox.pre("pm.iterationData.unset('address')");
  assert.deepEqual(await sandbox.value(read), [0, false, "saved", { count: 0, on: false }]);
});
