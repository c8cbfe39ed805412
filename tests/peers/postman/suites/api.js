// What a script reads: `pm` and the older globals.

import { auth, probes, raw, request, rows, single, steps } from "../build.js";

export const collection = { variable: [...rows({ shop: "corner" }), { key: "count", value: 3, type: "number" }] };
export const environment = { colour: "red", empty: "", nested: "{{colour}}-ish" };
export const globals = { planet: "earth" };

const REQUEST = {
  header: [...rows({ "X-Colour": "{{colour}}", "x-b": "1" }), { key: "X-Off", value: "0", disabled: true }],
  body: raw('{"colour": "{{colour}}"}', "json"),
  description: "Places an order",
};

const REQUEST_PROBES = probes(`
  pm.request.method
  String(pm.request.url)
  pm.request.url.protocol
  pm.request.url.host
  pm.request.url.port
  pm.request.url.path
  pm.request.url.getPath()
  pm.request.url.getHost()
  pm.request.url.getRemote()
  pm.request.url.getQueryString()
  pm.request.url.getPathWithQuery()
  pm.request.url.getOAuth1BaseUrl()
  pm.request.url.query.all()
  pm.request.url.query.toObject()
  pm.request.url.query.get("bare")
  pm.request.url.query.has("a", "1")
  pm.request.url.query.one("a")
  pm.request.url.query.idx(1)
  pm.request.url.query.count()
  pm.request.url.query.map((row) => row.key)
  pm.request.url.query.map("key")
  pm.request.url.query.indexOf("bare")
  pm.request.url.query.toString()
  pm.request.url.toJSON()
  pm.request.headers.get("x-colour")
  pm.request.headers.get("X-Off")
  pm.request.headers.has("x-off")
  pm.request.headers.one("x-b")
  pm.request.headers.get("content-type")
  pm.request.headers.get("content-length")
  pm.request.headers.toObject()["x-colour"]
  pm.request.headers.toObject(true, true)["X-Colour"]
  pm.request.getHeaders()["X-Colour"]
  pm.request.getHeaders({ ignoreCase: true, enabled: true })["x-b"]
  pm.request.headers.filter({ key: "x-b" })
  pm.request.headers.find((row) => row.key === "x-b").toJSON()
  pm.request.headers.reference["x-b"].value
  String(pm.request.headers.one("x-b"))
  pm.request.body.mode
  pm.request.body.raw
  pm.request.body.options
  String(pm.request.body)
  pm.request.body.isEmpty()
  pm.request.body.toJSON()
  pm.request.size().body
  pm.request.clone().method
  pm.request.toJSON().method
  typeof pm.request.auth
  request.method
  request.url
  request.data
  request.name
  request.headers["x-colour"]
  request.description`);

const requests = [
  single("The request before the send", "/a/b?a=1&bare&c={{colour}}&d=x y&e=", { ...REQUEST, pre: REQUEST_PROBES }),
  single("The request after the send", "/a/b?a=1&bare&c={{colour}}&d=x y&e=", { ...REQUEST, post: REQUEST_PROBES }),
  ...Object.entries({
    none: undefined,
    form: { mode: "urlencoded", urlencoded: [...rows({ a: "x y&z", b: "{{colour}}" }), { key: "a", value: "2" }] },
    multipart: { mode: "formdata", formdata: [{ key: "a", value: "{{colour}}", type: "text" }] },
    graphql: { mode: "graphql", graphql: { query: "{ a }", variables: '{"b": "{{colour}}"}' } },
    xml: raw("<a/>", "xml"),
  }).map(([name, body]) => {
    const script = probes(`
      typeof pm.request.body
      pm.request.body.mode
      pm.request.body.isEmpty()
      String(pm.request.body)
      pm.request.body.urlencoded.toObject()
      pm.request.body.formdata.get("a")
      pm.request.body.graphql
      pm.request.body.options
      request.data`);
    return single(`A body: ${name}`, "/a", { body, pre: script, post: script });
  }),
  single(
    "Path variables",
    { host: ["{{base}}"], path: ["users", ":id"], variable: rows({ id: "{{colour}}" }) },
    {
      pre: probes(`
      pm.request.url.variables.get("id")
      pm.request.url.variables.toObject()
      pm.request.url.path
      pm.request.url.getPath()
      String(pm.request.url)`),
      post: probes(`pm.request.url.getPath()`),
    },
  ),
  single("The request's auth", "/a", {
    auth: auth("basic", { username: "ada", password: "{{colour}}" }),
    pre: probes(`
      pm.request.auth.type
      pm.request.auth.parameters().get("username")
      pm.request.auth.basic.get("password")`),
  }),
];

const responses = [
  single("A JSON response", "/a", {
    post: probes(`
      pm.response.code
      pm.response.status
      pm.response.reason()
      pm.response.text()
      pm.response.json()
      pm.response.responseSize
      typeof pm.response.responseTime
      pm.response.size()
      pm.response.headers.get("x-twice")
      pm.response.headers.get("missing")
      pm.response.headers.toObject()
      pm.response.headers.all()
      pm.response.headers.has("X-Twice", "one")
      pm.response.headers.count()
      pm.response.headers.toString()
      pm.response.contentInfo()
      pm.response.dataURI()
      pm.response.jsonp()
      pm.response.details().code
      pm.response.details().name
      pm.response.stream.length
      pm.response.stream.toString()
      Buffer.isBuffer(pm.response.stream)
      pm.response.toJSON().stream.type
      pm.response.toJSON().header
      pm.response.toJSON().code
      pm.response.cookies.count()
      typeof pm.response.body
      responseBody
      responseCode.code
      responseCode.name
      responseHeaders
      typeof responseTime
      postman.getResponseHeader("x-twice")
      postman.getResponseHeader("missing")
      postman.getResponseCookie("missing")`),
  }),
  ...Object.entries({
    binary: "/bytes?type=image/png&hex=89504e4797ff00",
    "Latin-1": "/bytes?type=text/plain;charset=iso-8859-1&hex=636166e9",
    "UTF-16": "/bytes?type=text/plain;charset=utf-16le&hex=6100e900",
    "a byte order mark": "/bytes?type=application/json&hex=efbbbf7b2261223a317d",
    empty: "/status?code=204",
    compressed: "/gzip",
    "a large number": '/text?type=application/json&body={"n":12345678901234567890}',
  }).map(([name, url]) =>
    single(`A response: ${name}`, url, {
      post: probes(`
        pm.response.text()
        pm.response.json()
        pm.response.stream.toString("base64")
        pm.response.responseSize
        pm.response.size().body
        pm.response.contentInfo().mimeType`),
    }),
  ),
];

const ASSERTIONS = `
  pm.response.to.have.status(200)
  pm.response.to.have.status("OK")
  pm.response.to.have.status("200")
  pm.response.to.have.status(200, 201)
  pm.response.to.have.status([200, 201])
  pm.response.to.not.have.status(404)
  pm.response.to.be.ok
  pm.response.to.be.success
  pm.response.to.be.error
  pm.response.to.not.be.error
  pm.response.to.be.json
  pm.response.to.be.withBody
  pm.response.to.be.ok()
  pm.response.to.be.created
  pm.response.to.have.header("content-type")
  pm.response.to.have.header("X-Twice", "one")
  pm.response.to.have.header("X-Twice", "two")
  pm.response.to.not.have.header("X-Twice", "three")
  pm.response.to.have.body()
  pm.response.to.have.body("x")
  pm.response.to.have.body(/Zo/)
  pm.response.to.have.body(pm.response.json())
  pm.response.to.have.jsonBody("id")
  pm.response.to.have.jsonBody("id", 7)
  pm.response.to.have.jsonBody("id", "7")
  pm.response.to.have.jsonBody("next")
  pm.response.to.have.jsonBody("nested.list[0].n", 1)
  pm.response.to.have.jsonBody("tags", ["a", "b"])
  pm.response.to.have.jsonBody({ id: 8 })
  pm.response.to.not.have.jsonBody("missing")
  pm.response.to.not.have.jsonBody("id", 8)
  pm.response.to.have.jsonSchema({ type: "object", required: ["id"] })
  pm.response.to.have.jsonSchema({ required: ["missing"] })
  pm.response.to.have.jsonSchema({ properties: { name: { format: "email" } } })
  pm.response.to.have.responseTime.below(100000)
  pm.response.to.have.responseSize.above(1)
  pm.expect(pm.response).to.have.property("code", 200)
  pm.expect(pm.response).to.be.an("object")
  pm.expect(pm.response.code).to.be.oneOf([200, 201])
  pm.expect(pm.response.text()).to.include("Zoë")
  pm.expect(pm.response.json()).to.have.nested.property("nested.list[0].n", 1)
  pm.expect(pm.response.json()).to.deep.include({ tags: ["a", "b"] })
  pm.expect(pm.response.json()).to.have.all.keys("id")
  pm.expect(pm.response.json().tags).to.have.members(["b", "a"])
  pm.expect(pm.response.json().next).to.be.null
  pm.expect(pm.response.headers).to.have.property("members")
  pm.expect(pm.request).to.have.property("to")
  pm.expect(pm.request.to).to.be.an("object")
  pm.request.to.have.header("host")
  pm.expect(1).to.be.truthy
  pm.expect(1).to.equal(1).and.be.a("number")
  pm.expect("a").to.be.a.string
  pm.expect([]).to.be.empty
  pm.expect(1).equals(1)
  pm.expect(1).to.be.closeTo(1.1, 0.2)
  pm.expect(new Date(0)).to.eql(new Date(0))
  pm.expect(() => pm.expect.fail("no")).to.throw("no")
  pm.expect(undefined).to.exist
  require("chai").assert.isTrue(true)
  require("assert").deepStrictEqual([1], [1])`;

const assertions = single("Assertions", "/a", {
  post: ASSERTIONS.trim()
    .split(/\n\s*/)
    .map((assertion) => `pm.test(${JSON.stringify(assertion)}, () => { ${assertion}; });`)
    .join("\n"),
});

const members = single("Members of pm", "/a", {
  post: probes(`
    typeof pm.vault
    typeof pm.missing
    typeof postman.missing
    typeof pm.environment.missing
    typeof pm.execution.runRequest
    typeof console.time
    typeof window
    typeof process
    typeof global
    typeof fetch
    typeof module
    pm.info.eventName
    pm.info.requestName
    [pm.info.iteration, pm.info.iterationCount]
    [...pm.execution.location]
    pm.execution.location.current
    pm.environment.name
    pm.environment.get("nested")
    pm.environment.has("empty")
    pm.environment.get("shop")
    pm.environment.values.get("colour")
    pm.environment.values.one("colour").value
    pm.environment.toJSON().values.find((row) => row.key === "colour").value
    pm.collectionVariables.get("count")
    pm.collectionVariables.toObject()
    pm.globals.toObject()
    pm.variables.get("planet")
    pm.variables.toObject().shop
    pm.variables.replaceIn("{{nested}} {{missing}}")
    pm.variables.replaceIn({ a: ["{{shop}}"] })
    pm.environment.replaceIn("{{colour}} {{shop}}")
    pm.variables.replaceIn("{{$guid}}").length
    pm.variables.replaceIn(7)
    pm.iterationData.toObject()
    (pm.iterationData.set("made", 1), pm.iterationData.get("made"))
    (pm.environment.set("u", undefined), [pm.environment.has("u"), typeof pm.environment.get("u")])
    (pm.environment.set("n", null), pm.environment.get("n"))
    (pm.environment.set("t", "5", "number"), pm.environment.get("t"))
    (pm.environment.set("d", new Date(0)), pm.environment.get("d") instanceof Date)
    (postman.setGlobalVariable("list", [1, 2]), postman.getGlobalVariable("list"))
    [environment.colour, globals.planet, data, iteration]
    typeof pm.visualizer.set("<p></p>", {})
    typeof pm.sendRequest
    Object.keys(tests)`),
});

const COOKIE_PROBES = probes(`
  pm.cookies.get("coded")
  pm.cookies.get("CODED")
  pm.cookies.get("quoted")
  pm.cookies.get("broken")
  pm.cookies.one("coded").value
  pm.cookies.one("plain").httpOnly
  pm.cookies.one("plain").path
  pm.cookies.one("plain").domain
  pm.cookies.has("plain")
  pm.cookies.has("plain", "1")
  pm.cookies.toObject()
  pm.cookies.count()
  pm.cookies.map((cookie) => cookie.name).sort()
  String(pm.cookies.one("coded"))
  pm.response.cookies.count()
  responseCookies.length
  responseCookies.count()
  postman.getResponseCookie("coded").value`);

const cookies = steps("Cookies", [
  request("Gets cookies", '/cookies?set=coded=abc%253D&set=plain=1;HttpOnly;Path=/&set=quoted="a"&set=broken=%25zz', {
    post: COOKIE_PROBES,
  }),
  request("Sends them", "/a", {
    pre: probes(`[pm.cookies.get("plain"), "before"]`),
    post: `
      const jar = pm.cookies.jar();
      const url = pm.variables.get("base");
      jar.get(url, "coded", (error, value) => pm.test("get → " + value));
      jar.get(url, "missing", (error, value) => pm.test("get a missing one → " + value));
      jar.getAll(url, (error, list) => pm.test("getAll → " + [list.count(), list.get("plain"), list.length]));
      jar.set(url, { name: "narrow", value: "1", path: "/narrow" }, () => {
        jar.set(url, "old=1; Expires=Thu, 01 Jan 1970 00:00:00 GMT", () => jar.unset(url, "quoted", () => {}));
      });`,
  }),
  request("Sends the changed ones", "/a"),
  request("Sends one by its path", "/narrow", { post: `pm.cookies.jar().clear(pm.request.url, () => {});` }),
  request("Sends none", "/a"),
]);

export const cases = [...requests, ...responses, assertions, members, cookies];
