import assert from "node:assert/strict";
import { test } from "node:test";
import { logged, RESPONSE, Sandbox } from "./worker.js";

test("a later script sees what an earlier one declared, and may declare it again", async () => {
  const sandbox = new Sandbox();
  const scripts = [
    "const part = 'project'; let order = [part]; function add(x) { order.push(x) } // no line break",
    "const part = await 'folder'; add(part); return; add('never')",
    "var data = part, _ = 1, request = 2, CryptoJS = 3; implicit = 4; console.log(order, data, _ + implicit)",
  ];
  for (let round = 0; round < 2; round++) {
    assert.deepEqual(logged(await sandbox.pre(scripts)), ['["project","folder"] folder 5']);
  }
});

test("an assigned global is restored for the next script, and a fresh context forgets everything", async () => {
  const outcome = await new Sandbox().post(["responseTime = 1; kept = 2", "console.log(responseTime, kept)"]);
  assert.deepEqual(logged(outcome), ["12 2"]);
  assert.equal(await new Sandbox().value("typeof kept"), "undefined");
});

test("the worker's natives are out of reach", async () => {
  assert.deepEqual(await new Sandbox().value("Object.getOwnPropertyNames(globalThis).filter(n => /^__/.test(n))"), []);
});

for (const [kind, source, line, message] of [
  ["throw", "\r\nthrow new TypeError('no')", 2, /^TypeError: no$/],
  ["timer", "setTimeout(() => {\n\n  missing();\n}, 5)", 3, /missing/],
  ["async timer", "setTimeout(async () => {\n await 1; missing();\n}, 5)", 2, /missing/],
  ["await", "await 1;\nawait Promise.reject(new Error('late'))", 2, /late/],
  ["assertion", "\n\npm.expect(1).to.equal(2)", 3, /^AssertionError: expected 1 to equal 2$/],
  ["syntax error", "\nlet = = 1", 2, /^SyntaxError/],
  ["thrown string", "throw 'text'", null, /^text$/],
  ["promise left pending", "await new Promise(() => {})", null, /nothing is left to settle/],
  ["stack overflow", "\nfunction f() { return f() + 1 }\nf()", 2, /stack/i],
  ["unknown member", "\npm.vault.get('a')", 2, /pm\.vault is not supported/],
  ["unknown legacy member", "postman.nothing()", 1, /postman\.nothing is not supported/],
  ["unknown library", "require('fs')", 1, /"fs" is not supported/],
]) {
  test(`${kind}: the chain stops, with the script's name and line`, async () => {
    const outcome = await new Sandbox().pre(["\npm.test('kept', () => {})\n", source, "\n\nconsole.log('never')"]);
    assert.match(outcome.error.message, message);
    assert.deepEqual([outcome.error.script, outcome.error.line], ["script 2", line]);
    assert.deepEqual(outcome.tests, [{ name: "kept", passed: true, message: null }]);
    assert.ok(!logged(outcome).includes("never"));
  });
}

test("a rejected promise that nothing awaits is a warning, and one that is caught later is not", async () => {
  const outcome = await new Sandbox().pre([
    `(async () => { throw new Error("lost") })();
    const caught = Promise.reject(new Error("caught"));
    setTimeout(() => caught.catch(() => {}), 1);`,
  ]);
  assert.equal(outcome.error, null);
  assert.deepEqual(outcome.console, [{ level: "warn", text: "A promise that nothing awaits was rejected: lost" }]);
});

test("an error inside an earlier script's function names that script", async () => {
  const { error } = await new Sandbox().pre(["\nfunction helper() { missing() }", "helper()"]);
  assert.deepEqual([error.script, error.line], ["script 1", 2]);
});

for (const [kind, source] of [
  ["large pieces", "const all = []; for (;;) all.push(new Uint8Array(1 << 20))"],
  ["a promise job", "await 1; const all = []; for (;;) all.push(new Uint8Array(1 << 20))"],
  ["small pieces in a global", "all = null; for (;;) all = { all, more: [1, 2, 3, 4, 5, 6, 7, 8] }"],
]) {
  test(`running out of memory in ${kind} is the script's error`, async () => {
    const outcome = await new Sandbox().pre(["pm.test('kept')", source]);
    assert.match(outcome.error.message, /out of memory/);
    assert.equal(outcome.error.script, "script 2");
    assert.equal(outcome.tests.length, 1);
  });
}

test("timers fire in order, after promises, and before the next script", async () => {
  const sandbox = new Sandbox();
  const first = `
    setTimeout(console.log, 9000, "late");
    clearTimeout(setTimeout(() => console.log("never"), 1));
    let ticks = 0;
    const id = setInterval(() => { console.log("tick"); if (++ticks === 2) clearInterval(id) }, 2000);
    Promise.resolve().then(() => console.log("promise"));`;
  assert.deepEqual(logged(await sandbox.pre([first, "console.log('next')"])), [
    "promise",
    "tick",
    "tick",
    "late",
    "next",
  ]);
  const slept = sandbox.calls.reduce((sum, { ms }) => sum + ms, 0);
  assert.ok(slept > 8000 && slept <= 9000, `slept ${slept} ms`);
});

test("the host's refusal to sleep ends an endless interval", async () => {
  const sandbox = new Sandbox({}, { sleep: () => assert.fail("too long") });
  assert.match((await sandbox.pre("setInterval(() => {}, 1000)")).error.message, /too long/);
  assert.equal((await sandbox.pre("1")).error, null);
});

test("tests may be synchronous, take done, be async or be skipped", async () => {
  const outcome = await new Sandbox().post(`
    pm.test("done", (done) => setTimeout(() => done(new Error("bad")), 10));
    pm.test("async", async () => { await 1; throw new Error("worse") });
    pm.test("forgotten", (done) => {});
    pm.test("plain", () => {}).test.skip("skip", () => { throw 1 });
    tests["old"] = 0;`);
  assert.deepEqual(
    outcome.tests.map(({ name, passed, message }) => [name, passed, message]),
    [
      ["plain", true, null],
      ["skip", true, "skipped"],
      ["async", false, "worse"],
      ["done", false, "bad"],
      ["old", false, "expected 0 to be truthy"],
    ],
  );
  assert.match(logged(outcome)[0], /"forgotten" never finished/);
});

test("setNextRequest and skipRequest are reported only when called", async () => {
  const sandbox = new Sandbox();
  assert.equal((await sandbox.post("postman.setNextRequest('Me')")).next, "Me");
  assert.equal((await sandbox.post("pm.execution.setNextRequest(null)")).next, null);
  assert.deepEqual(await sandbox.post("1"), { request: null, tests: [], console: [], error: null });
  const skipped = await sandbox.pre(["pm.execution.skipRequest(); console.log(1)", "console.log(2)"]);
  assert.deepEqual(skipped, { request: null, tests: [], console: [], error: null, skip: true });
});

test("the console keeps strings whole, and at most 1,000 lines", async () => {
  const outcome = await new Sandbox().pre(`
    const loop = { text: "x".repeat(50000) }; loop.self = loop;
    console.error(loop, undefined, 1n, new Error("e"), "😀"[0]);
    for (let i = 0; i < 2000; i++) console.log(i);`);
  const text = `{"text":"${"x".repeat(50000)}","self":"[Circular]"} undefined 1 Error: e \ufffd`;
  assert.deepEqual(outcome.console[0], { level: "error", text });
  assert.equal(outcome.console.length, 1000);
  assert.match(outcome.console[999].text, /dropped/);
});

test("pm.info and pm.execution.location describe the job", async () => {
  assert.deepEqual(await new Sandbox().value("[pm.info, pm.execution.location.current, iteration]"), [
    { eventName: "test", requestName: "List users", requestId: "r1", iteration: 2, iterationCount: 3 },
    "List users",
    2,
  ]);
});

test("pm.sendRequest takes Postman's request, and a callback or a promise", async () => {
  const send = ({ url }) => (url.includes("down") ? assert.fail("refused") : RESPONSE);
  const sandbox = new Sandbox({}, { send });
  const outcome = await sandbox.pre(`
    pm.sendRequest({
      url: "https://auth.example.test/token?a=1", method: "post", header: { Accept: "text/plain" },
      body: { mode: "urlencoded", urlencoded: [{ key: "n", value: 1 }] },
      auth: { type: "basic", basic: [{ key: "username", value: "me" }, { key: "password", value: "fake" }] },
    }, (error, response) => console.log(error, response.json().id));
    console.log("first");
    console.log((await pm.sendRequest("https://example.test")).code);
    pm.sendRequest("https://down.example.test", (error, response) => console.log(error.message, response));`);
  assert.deepEqual(logged(outcome), ["first", "null 7", "200", "refused undefined"]);
  assert.deepEqual(sandbox.calls[0], {
    call: "send",
    method: "POST",
    url: "https://auth.example.test/token?a=1",
    headers: [{ name: "Accept", value: "text/plain", enabled: true, encode: true }],
    body: { type: "form", fields: [{ name: "n", value: "1", enabled: true, encode: true }] },
    auth: { type: "basic", username: "me", password: "fake" },
  });
});

test("cookies can be read, set and cleared", async () => {
  const sandbox = new Sandbox();
  sandbox.jar.set("sid", "fake-session");
  const outcome = await sandbox.post(`
    console.log(pm.cookies.get("sid"), pm.cookies.has("x"), postman.getResponseCookie("sid").domain);
    const jar = pm.cookies.jar();
    jar.clear("api.example.test");
    jar.set(pm.request.url, "lang", "en", () => jar.get(pm.request.url, "lang", console.log));`);
  assert.deepEqual(logged(outcome), ["fake-session false api.example.test", "null en"]);
  assert.deepEqual([...sandbox.jar], [["lang", "en"]]);
});
