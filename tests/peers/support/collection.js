// A Postman collection for httpbin. A test whose name starts with "fails" is meant to fail.

const script = (listen, source) => (source ? [{ listen, script: { exec: source.split("\n") } }] : []);
const events = ({ pre, post }) => [...script("prerequest", pre), ...script("test", post)];
const rows = (pairs) => Object.entries(pairs).map(([key, value]) => ({ key, value }));

function item(name, path, { pre, post, ...request }) {
  return { name, event: events({ pre, post }), request: { method: "GET", url: `{{base}}${path}`, ...request } };
}

const variables = item("Variables", "/get?level={{level}}&user={{user}}&local={{local}}&id={{$guid}}", {
  pre: `pm.variables.set("local", "row-" + pm.info.iteration);`,
  post: `
    const { args } = pm.response.json();
    pm.test("the environment beats the collection", () => pm.expect(args.level).to.equal("environment"));
    pm.test("each store keeps its value", () => {
      pm.expect([pm.collectionVariables.get("level"), pm.globals.get("level")]).to.eql(["collection", "global"]);
    });
    pm.test("the row and the local value are sent: " + args.user + ", " + args.local);
    pm.test("a row keeps its types: " + JSON.stringify(pm.iterationData.toObject()));
    pm.test("$guid is a UUID", () => pm.expect(args.id).to.match(/^[0-9a-f-]{36}$/));
    pm.test("fails on the status", () => pm.response.to.have.status(201));`,
});

const signed = item("Signed body", "/post", {
  method: "POST",
  header: [...rows({ "Content-Type": "application/json" }), { key: "X-Off", value: "1", disabled: true }],
  body: { mode: "raw", raw: '{"count": {{count}}, "note": "café"}' },
  pre: `
    const digest = CryptoJS.HmacSHA256(pm.variables.replaceIn(pm.request.body.raw), "fake-signing-key");
    pm.request.headers.add({ key: "X-Digest", value: digest.toString() });`,
  post: `
    const { headers, json } = pm.response.json();
    pm.test("the digest is " + headers["X-Digest"]);
    pm.test("a disabled header is not sent", () => pm.expect(headers).not.to.have.property("X-Off"));
    const schema = (type) => ({ properties: { json: { properties: { count: { type } } } } });
    pm.test("the schema fits", () => pm.response.to.have.jsonSchema(schema("number")));
    pm.test("fails on the schema", () => pm.response.to.have.jsonSchema(schema("string")));
    pm.environment.set("echoed", json.count + 1);`,
});

const legacy = item("Older API", "/post", {
  method: "POST",
  body: { mode: "urlencoded", urlencoded: rows({ echoed: "{{echoed}}", text: "a&b c" }) },
  post: `
    const { form } = JSON.parse(responseBody);
    tests["an earlier request set " + form.echoed] = environment.echoed === data.count + 1;
    tests["the form is encoded"] = form.text === "a&b c" && request.data.text === "a&b c";
    tests["fails on the code"] = responseCode.code === 404;`,
});

const inherited = {
  name: "Signed in",
  auth: { type: "basic", basic: rows({ username: "{{user}}", password: "fake-folder-password" }) },
  event: events({ pre: `pm.variables.set("order", pm.variables.get("order") + " folder");` }),
  item: [
    item("Inherits", "/basic-auth/{{user}}/fake-folder-password", {
      pre: `pm.variables.set("order", pm.variables.get("order") + " request");`,
      post: `
        pm.test("the folder's auth is used", () => pm.response.to.be.ok);
        pm.test("scripts ran in the order " + pm.variables.get("order"));`,
    }),
    item("Opts out", "/basic-auth/{{user}}/fake-folder-password", {
      auth: { type: "noauth" },
      post: `pm.test("no auth is sent", () => pm.response.to.be.unauthorized);`,
    }),
  ],
};

const asynchronous = item("Cookies and calls", "/cookies/set?flavour={{user}}", {
  post: `
    pm.test("the jar has the cookie", () => pm.expect(pm.cookies.get("flavour")).to.equal(data.user));
    pm.test("a script's request reads XML", (done) => {
      pm.sendRequest(pm.variables.get("base") + "/xml", (error, response) => {
        pm.expect(xml2Json(response.text()).slideshow.slide).to.have.lengthOf(2);
        done(error);
      });
    });`,
});

const flow = [
  item("Poll", "/get", {
    post: `
      const turn = (pm.collectionVariables.get("turn") ?? 0) + 1;
      pm.collectionVariables.set("turn", turn % 3);
      pm.test("turn " + turn);
      pm.execution.setNextRequest(turn < 3 ? "Poll" : "Skipped");`,
  }),
  item("Jumped over", "/get", { post: `pm.test("is never reached");` }),
  item("Skipped", "/get", { pre: "pm.execution.skipRequest();", post: `pm.test("is never reached");` }),
  item("Last", "/status/418", { post: `pm.test("a client error", () => pm.response.to.be.clientError);` }),
];

export const collection = {
  info: { name: "Tour", schema: "https://schema.getpostman.com/json/collection/v2.1.0/collection.json" },
  variable: rows({ level: "collection" }),
  event: events({ pre: `pm.variables.set("order", "collection");` }),
  item: [variables, signed, legacy, inherited, asynchronous, ...flow],
};

export const environment = { name: "Local", values: rows({ level: "environment" }) };
export const globals = { name: "Globals", values: rows({ level: "global" }) };
export const data = [
  { user: "first", count: 0, tags: ["a"] },
  { user: "second", count: 41, active: false },
];
