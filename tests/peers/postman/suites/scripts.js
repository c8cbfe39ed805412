// What scripts do: changes to the request, requests of their own, variables, timers, errors and the order of a run.

import { auth, events, probes, raw, request, rows, single, steps } from "../build.js";

export const collection = { variable: rows({ level: "collection", version: "v2", shop: "corner" }) };
export const environment = { level: "environment", colour: "red", gone: "saved" };
export const globals = { level: "global", planet: "earth" };

const FORM = { mode: "urlencoded", urlencoded: rows({ a: "1", b: "2" }) };
const PARTS = { mode: "formdata", formdata: rows({ a: "1" }) };

const change = (name, pre, fields) =>
  single(`Change: ${name}`, "/a/b?a=1&b=2", { header: rows({ "X-A": "1" }), pre, ...fields });

const changes = [
  change("the method", `pm.request.method = "put";`),
  change("the method, with a body", `pm.request.method = "POST";`, { method: "GET", body: raw("kept") }),
  change("the method to GET", `pm.request.method = "GET";`, { body: raw("dropped") }),
  change("a body for GET", `pm.request.body = { mode: "raw", raw: "a" };`),
  change("the URL as text", `pm.request.url = "{{base}}/c?d=x y&e={{colour}}";`),
  change("the URL, joined", `pm.request.url = pm.request.url + "&c=3";`),
  change("the URL, updated", `pm.request.url.update(pm.variables.replaceIn(pm.request.url.toString()) + "0");`),
  change("the URL from the SDK", `pm.request.url = new (require("postman-collection").Url)("{{base}}/c?d=1");`),
  change("the path", `pm.request.url.path.push("c d"); pm.request.url.path[0] = "{{shop}}";`),
  change(
    "added parameters",
    `pm.request.url.query.add({ key: "c", value: "x y&z+1/é:," }); pm.request.url.addQueryParams("d=4&e");`,
  ),
  change(
    "a parameter that is no text",
    `pm.request.url.addQueryParams([{ key: "n", value: 5 }, { key: "u" }, { key: "t", value: true }]);`,
  ),
  change("an encoded parameter", `pm.request.url.query.upsert({ key: "a", value: encodeURIComponent("x/y z") });`),
  change("a parameter's value", `pm.request.url.query.one("a").value = "2020-01-02T03:04:05+01:00";`),
  change("removed parameters", `pm.request.removeQueryParams("a"); pm.request.url.query.idx(0).disabled = true;`),
  change(
    "sorted parameters",
    `const all = pm.request.url.query.all().reverse();
      pm.request.url.query.clear();
      all.forEach((row) => pm.request.url.query.add(row));`,
  ),
  change(
    "a signed query",
    `pm.request.url.query.add({ key: "at", value: "03:04+01" });
      pm.request.headers.add({ key: "X-Signed", value: pm.request.url.getPathWithQuery() });`,
  ),
  change(
    "assimilated parameters",
    `pm.request.url.query.assimilate([{ key: "b", value: "3" }, { key: "c", value: "4" }], true);`,
  ),
  change(
    "inserted parameters",
    `pm.request.url.query.insertAfter({ key: "c", value: "3" }, pm.request.url.query.idx(0));`,
  ),
  change(
    "added headers",
    `pm.request.headers.add({ key: "X-A", value: "2" });
      pm.request.addHeader("X-B: b:c");
      pm.request.headers.add({ name: "X-C", value: "3" });`,
  ),
  change("a header in two arguments", `pm.request.headers.add("X-B", "2");`),
  change(
    "headers that are no text",
    `pm.request.headers.add({ key: "X-N", value: 5 });
      pm.request.headers.add({ key: "X-U", value: undefined });
      pm.request.headers.add({ key: "X-Z", value: null });
      pm.request.headers.add({ key: "X-L", value: [1, 2] });`,
  ),
  change("a digest as a header", `pm.request.headers.add({ key: "X-D", value: CryptoJS.MD5("a").toString() });`),
  change("a replaced header", `pm.request.headers.upsert({ key: "x-a", value: "{{colour}}" });`),
  change("a replaced header that was off", `pm.request.headers.upsert({ key: "X-A", value: "2" });`, {
    header: [{ key: "X-A", value: "1", disabled: true }],
  }),
  change("a removed header", `pm.request.headers.remove("x-a");`),
  change("a header removed by the request", `pm.request.removeHeader("x-a");`),
  change("a header from the SDK", `pm.request.headers.add(new (require("postman-collection").Header)("X-B: 2"));`),
  change("the older request object", `request.headers["X-B"] = "2"; request.url += "0";`),
  change("raw text", `pm.request.body.raw = pm.request.body.raw.replace("1", "{{colour}}");`, {
    body: raw('{"a": "1"}', "json"),
  }),
  change("raw, to an object", `pm.request.body.raw = { a: 2 };`, { body: raw("{}", "json") }),
  change("a body updated with text", `pm.request.body.update('{"a": 2}');`, { body: raw("{}", "json") }),
  change(
    "a body updated with its parts",
    `pm.request.body.update({ mode: "raw", raw: "<a/>", options: { raw: { language: "xml" } } });`,
    { body: FORM },
  ),
  change("a body updated with an object", `pm.request.body.update({ a: 2 });`, { body: raw("{}", "json") }),
  change("a body assigned text", `pm.request.body = "text";`, { body: raw("{}", "json") }),
  change("a disabled body", `pm.request.body.disabled = true;`, { body: raw("a") }),
  change(
    "form rows",
    `pm.request.body.urlencoded.add({ key: "c", value: "x y%20&" }); pm.request.body.urlencoded.remove("a");`,
    { body: FORM },
  ),
  change("parts", `pm.request.body.formdata.add({ key: "c", value: "{}", contentType: "application/json" });`, {
    body: PARTS,
  }),
  change("GraphQL variables", `pm.request.body.graphql.variables = JSON.stringify({ a: 2 });`, {
    body: { mode: "graphql", graphql: { query: "{ a }", variables: "{}" } },
  }),
  change("auth", `pm.request.auth = { type: "bearer", bearer: [{ key: "token", value: "fake-set-1" }] };`),
  change("auth, by its method", `pm.request.authorizeUsing("basic", { username: "ada", password: "fake-set-2" });`),
  change("a header under auth", `pm.request.headers.upsert({ key: "Authorization", value: "mine" });`, {
    auth: auth("bearer", { token: "fake-bearer-1" }),
  }),
  single(
    "Change: a path variable",
    { host: ["{{base}}"], path: [":id"], variable: rows({ id: "1" }) },
    {
      pre: `pm.request.url.variables.one("id").value = "2";`,
    },
  ),
  single(
    "Change: a path variable, by its method",
    { host: ["{{base}}"], path: [":id"], variable: rows({ id: "1" }) },
    {
      pre: `pm.request.url.variables.one("id").set("2");`,
    },
  ),
];

const send = (name, given, then = "") =>
  single(`Send: ${name}`, "/a", {
    pre: `
      const base = pm.variables.get("base");
      const post = (body, header) => ({ url: base + "/b", method: "POST", body, header });
      pm.sendRequest(${given}, (error, response, history) => {
        pm.test("answer → " + [Boolean(error), response?.code]);
        ${then}
      });`,
  });

const sends = [
  send(
    "a URL",
    `base + "/b c?d=x y&e=%20+é"`,
    probes(`[error, response.json().id, response.status, response.headers.get("x-twice")]`),
  ),
  send("placeholders", `{ url: base + "/{{shop}}", header: { "X-A": "{{colour}}" } }`),
  send(
    "a URL in parts",
    `{ url: { protocol: "http", host: ["127.0.0.1"], port: base.split(":")[2], path: ["b"], query: [{ key: "c", value: "d" }] } }`,
  ),
  send("headers as text", `{ url: base, header: "X-A: 1\\nX-B: 2" }`),
  send(
    "headers as lines",
    `{ url: base, header: ["X-A: 1", { key: "X-B", value: 2 }, { key: "X-C", value: "3", disabled: true }] }`,
  ),
  send("headers under the wrong name", `{ url: base, headers: { "X-A": "1" } }`),
  send("raw text", `post({ mode: "raw", raw: "é" })`),
  send("JSON", `post({ mode: "raw", raw: '{"a": 1}', options: { raw: { language: "json" } } })`),
  send(
    "a value in JSON",
    `post({ mode: "raw", raw: pm.variables.replaceIn('"{{colour}}"'), options: { raw: { language: "json" } } })`,
  ),
  send("raw, as an object", `post({ mode: "raw", raw: { a: 1 } }, { "Content-Type": "application/json" })`),
  send("a body as text", `post("text")`),
  send("a body with no mode", `post({ a: 1 })`),
  send("a body with GET", `{ url: base, body: { mode: "raw", raw: "a" } }`),
  send(
    "a form",
    `post({ mode: "urlencoded", urlencoded: [{ key: "a", value: "x y" }, { key: "n", value: 5 }, { key: "u" }] })`,
  ),
  send("a form as text", `post({ mode: "urlencoded", urlencoded: "a=x%20y&b=c+d" })`),
  send("a form as an object", `post({ mode: "urlencoded", urlencoded: { a: "1" } })`),
  send("parts", `post({ mode: "formdata", formdata: [{ key: "a", value: "1" }] })`),
  send("GraphQL", `post({ mode: "graphql", graphql: { query: "{ a }", variables: { b: 1 } } })`),
  send(
    "basic auth",
    `{ url: base, auth: { type: "basic", basic: [{ key: "username", value: "ada" }, { key: "password", value: "fake-1" }] } }`,
  ),
  send("bearer auth", `{ url: base, auth: { type: "bearer", bearer: { token: "fake-2" } } }`),
  send(
    "an SDK request",
    `new (require("postman-collection").Request)(post({ mode: "urlencoded", urlencoded: [{ key: "a", value: "1" }] }, { "X-A": "1" }))`,
  ),
  send("nothing", `""`),
  send(
    "an error status",
    `base + "/status?code=500"`,
    probes(`response.to.have.status(500) && 1\npm.expect(response).to.be.serverError && 1`),
  ),
  send("binary", `base + "/bytes?type=a/b&hex=ff00"`, probes(`response.stream.toString("hex")`)),
  send("cookies", `base + "/cookies?set=a=1;Path=/b"`, probes(`response.cookies.get("a")\ntypeof history`)),
  single("Send: the request itself", "/a?b={{colour}}", {
    header: rows({ "X-A": "{{shop}}" }),
    body: raw("{{colour}}"),
    auth: auth("bearer", { token: "fake-bearer-1" }),
    post: `pm.sendRequest(pm.request, () => {});`,
  }),
];

const set = (name, pre, url = "/a?v={{v}}") =>
  single(`Variables: ${name}`, url, {
    pre,
    body: raw("{{v}}"),
    post: `pm.variables.unset("v"); pm.environment.unset("v");`,
  });

const variables = [
  set("a number", `pm.environment.set("v", 1.50);`),
  set("false", `pm.environment.set("v", false);`),
  set("null", `pm.environment.set("v", null);`),
  set("undefined", `pm.environment.set("v", undefined);`),
  set("an array", `pm.environment.set("v", [1, "a"]);`),
  set("an object", `pm.environment.set("v", { a: 1 });`),
  set("a date", `pm.environment.set("v", new Date(0));`),
  set("a queue", `pm.environment.set("queue", [1, 2]); pm.environment.set("v", "set");`),
  set("changed after it was set", `const list = []; pm.environment.set("v", list); list.push(1);`),
  set(
    "changed and then set again",
    `pm.environment.get("queue").shift(); pm.environment.set("v", pm.environment.get("queue"));`,
  ),
  set("a moment", `pm.environment.set("v", require("moment").utc(0));`),
  set("encoded by the script", `pm.environment.set("v", encodeURIComponent("a b/c+d"));`),
  set("base64", `pm.environment.set("v", "a+b/c==");`),
  set("a name in a value", `pm.environment.set("v", "api/{{version}}");`, "/{{v}}"),
  set("a local one", `pm.environment.set("v", "environment"); pm.variables.set("v", "local");`),
  set(
    "a wider scope",
    `pm.collectionVariables.set("level", "set"); pm.globals.set("level", "set"); pm.variables.set("v", "{{level}}");`,
  ),
  set(
    "one that is unset",
    `pm.environment.unset("level"); pm.variables.set("v", pm.variables.get("level"));`,
    "/{{level}}",
  ),
  set("the older way", `postman.setEnvironmentVariable("v", [1, 2]);`),
  steps("Variables: later requests", [
    request("Sets", "/a", {
      post: `pm.variables.set("local", 1);
      pm.globals.set("list", [1]);
      pm.environment.set("order", pm.response.json());
      pm.globals.set("day", new Date(0));
      shared = 5;
      var own = 6;`,
    }),
    request("Changes without setting", "/a", {
      post: `pm.globals.get("list").push(2); pm.environment.get("order").id = 8;`,
    }),
    request("Reads", "/a?local={{local}}", {
      post: probes(
        `pm.globals.get("list")\npm.environment.get("order").id\ntypeof pm.globals.get("day")\ntypeof shared\ntypeof own`,
      ),
    }),
  ]),
  single("Variables: a generated value, twice", "/a", {
    pre:
      `pm.environment.set("id", "{{$guid}}");\n` +
      probes(`
      new Set(pm.variables.replaceIn("{{$guid}} {{$guid}}").split(" ")).size
      new Set(pm.variables.replaceIn("{{id}} {{id}}").split(" ")).size
      pm.environment.get("id")`),
  }),
  steps("Variables: a folder's own", [request("In the folder", "/{{shop}}")], { variable: rows({ shop: "folder" }) }),
  steps("Variables: a function as text", [
    request("Saves", "/a", {
      pre: `pm.globals.set("helper", "function twice(n) { return 2 * n; }");
      postman.setGlobalVariable("thrice", (n) => 3 * n);`,
    }),
    request("Calls", "/a", { post: `eval(pm.globals.get("helper"));\n` + probes(`twice(2)\neval(globals.thrice)(2)`) }),
  ]),
];

const after = (name, post) => single(`Script: ${name}`, "/a", { post });

const control = [
  after(
    "timers and promises",
    `
    const seen = [];
    setTimeout(() => pm.test("order → " + seen), 60);
    setTimeout(() => seen.push("timer"), 5);
    clearTimeout(setTimeout(() => seen.push("cleared"), 1));
    Promise.resolve().then(() => seen.push("promise"));
    const ticking = setInterval(() => seen.length > 0 && clearInterval(ticking), 1);
    seen.push("script");`,
  ),
  after("a test that takes done", `pm.test("late", (done) => setTimeout(() => done(new Error("no")), 1));`),
  after("a test with no end", `pm.test("endless", (done) => {});`),
  after("a skipped test", `pm.test.skip("skipped", () => {});`),
  after("nested tests", `pm.test("outer", () => { pm.test("inner", () => pm.expect(1).to.equal(2)); });`),
  after("a test that returns false", `pm.test("false", () => false); pm.test("value", false);`),
  after("older tests", `tests["yes"] = 1; tests["no"] = ""; tests["twice"] = false; tests["twice"] = true;`),
  after("older tests in a new object", `var tests = {}; tests["own"] = false;`),
  after(
    "names that are taken",
    `const data = 1, request = 2, _ = 3; let responseBody = 4; pm.test("sum → " + (data + request + _ + responseBody));`,
  ),
  after("a name declared again", `var responseBody = JSON.parse(responseBody); pm.test("id → " + responseBody.id);`),
  after("an early return", `pm.test("before"); return; pm.test("after");`),
  after("a throw", `pm.test("before"); pm.environment.set("thrown", "yes"); null.x; pm.test("after");`),
  after("a throw in a timer", `setTimeout(() => { throw new Error("late"); }, 1);`),
  after("a failed assertion outside a test", `pm.expect(1).to.equal(2);`),
  after("a syntax error", `pm.test("before"); if (`),
  after("a rejected promise", `Promise.reject(new Error("lost")).catch(() => pm.test("caught"));`),
  single("Script: a throw before the send", "/a", { pre: `throw new Error("early");`, post: `pm.test("ran");` }),
  steps("Script: a throw in a folder's script", [request("Inner", "/a", { post: `pm.test("inner");` })], {
    event: events({ post: `throw new Error("outer");` }),
  }),
  steps(
    "Script: what a folder's script declared",
    [request("Uses", "/a", { pre: probes(`typeof assigned\ntypeof declared\npm.execution.location.current`) })],
    {
      event: events({ pre: `assigned = 1; const declared = 2;\n` + probes(`[pm.execution.location.current]`) }),
    },
  ),
];

const flow = [
  steps("Flow: a loop and a jump", [
    request("Poll", "/poll", {
      post: `
      const turn = (pm.variables.get("turn") ?? 0) + 1;
      pm.variables.set("turn", turn);
      postman.setNextRequest(turn < 3 ? pm.info.requestId : "Landing");`,
    }),
    request("Jumped over", "/over"),
    request("Landing", "/landing"),
  ]),
  steps("Flow: a jump from before the send", [
    request("Jumps early", "/early", { pre: `pm.execution.setNextRequest("Second landing");` }),
    request("Also jumped over", "/over"),
    request("Second landing", "/landing"),
  ]),
  steps("Flow: a skip", [
    request("Skips", "/skipped", {
      pre: `pm.test("before"); pm.variables.set("s", "set"); pm.execution.skipRequest(); pm.test("after");`,
      post: `pm.test("never");`,
    }),
    request("Follows", "/{{s}}"),
  ]),
  steps("Flow: a skip and a jump", [
    request("Skips and jumps", "/skipped", {
      pre: `pm.execution.setNextRequest("Third landing"); pm.execution.skipRequest();`,
    }),
    request("Passed by", "/over"),
    request("Third landing", "/landing"),
  ]),
  steps("Flow: two requests of one name", [
    request("Jumps to a twin", "/a", { post: `postman.setNextRequest("Twin");` }),
    request("Twin", "/first"),
    request("Twin", "/second"),
  ]),
  steps("Flow: an undefined name", [
    request("Names nothing", "/a", { post: `postman.setNextRequest(undefined);` }),
    request("Next", "/next"),
  ]),
  steps("Flow: the end", [
    request("Ends", "/a", { post: `postman.setNextRequest(null);` }),
    request("Never", "/never"),
  ]),
];

export const cases = [...changes, ...sends, ...variables, ...control, ...flow];
