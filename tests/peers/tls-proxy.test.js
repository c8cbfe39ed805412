// A team's server as the manual sets it up: with `--public-url`, behind the manual's nginx with TLS.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newAuthority } from "./support/certificates.js";
import { Following } from "./support/following.js";
import { fetchTrusting } from "./support/https.js";
import { ADMIN, bearer, BINARY, hushpostBehind, PASSWORD, startHushpost } from "./support/hushpost.js";
import { allPages } from "./support/manual/page.js";
import { startNginx } from "./support/nginx.js";
import { freePort, run, start, startEcho } from "./support/process.js";
import { startEventSource } from "./support/streams.js";

const port = await freePort();
const PUBLIC_URL = `https://localhost:${port}`;
const authority = await newAuthority("Test authority");
const certificate = await authority.issue("localhost");
// The targets are on loopback, which a shared server refuses by default.
const hushpost = await startHushpost({ flags: ["--public-url", PUBLIC_URL, "--allow-net", "127.0.0.1/32"] });

/** The manual's configuration, with this test's addresses and files. */
function configuration() {
  const blocks = allPages().flatMap(({ text }) => [...text.matchAll(/```nginx\n(.*?)```/gs)]);
  assert.equal(blocks.length, 1);
  let text = blocks[0][1];

  for (const [written, real] of Object.entries({
    "listen 443": `listen 127.0.0.1:${port}`,
    "127.0.0.1:7700": new URL(hushpost.url).host,
    "/etc/hushpost/tls.crt": certificate.file,
    "/etc/hushpost/tls.key": certificate.keyFile,
  })) {
    assert.ok(text.includes(written), `The manual's nginx no longer has ${written}.`);
    text = text.replace(written, real);
  }
  return text;
}

await startNginx(configuration());
const send = fetchTrusting(authority);
const proxy = hushpostBehind(PUBLIC_URL, send);
const project = await proxy.project();
const editor = await project.signInEditor();

/** What a browser adds to a write from one of hushpost's own pages. */
const OWN_PAGE = { Origin: PUBLIC_URL, "Sec-Fetch-Site": "same-origin" };
const signIn = (fields, headers = OWN_PAGE) => proxy.as(headers).attempt("POST", "/sessions", fields);
const cookieFlags = (reply) => reply.headers.get("Set-Cookie").split("; ").slice(1).sort();

test("an invitation leads to the public address, and signs its user in once", async () => {
  const email = "invited@example.test";
  const { inviteUrl } = await proxy.call("POST", "/users", { name: "Invited", email });
  const [page, link] = inviteUrl.split("#");
  assert.equal(page, `${PUBLIC_URL}/invite`);
  assert.match(await (await send(page)).text(), /^<!doctype html>/i);

  assert.equal((await signIn({ link, password: PASSWORD })).json.email, email);

  assert.equal((await signIn({ link, password: "fake-other-password" })).status, 401);
  assert.equal((await signIn({ email, password: PASSWORD })).json.email, email);
});

test("the session's cookie is for HTTPS and this host only, also when no Origin tells of HTTPS", async () => {
  const reply = await signIn({ token: ADMIN }, {});

  assert.deepEqual(cookieFlags(reply), ["HttpOnly", "Max-Age=1209600", "Path=/", "SameSite=Strict", "Secure"]);
});

test("signing out removes that same cookie", async () => {
  const browser = proxy.as({ ...(await proxy.signIn({ token: ADMIN })), ...OWN_PAGE });

  const reply = await browser.attempt("DELETE", "/sessions/current");

  const flags = cookieFlags(reply).filter((flag) => !flag.startsWith("Expires="));
  assert.deepEqual(flags, ["HttpOnly", "Max-Age=0", "Path=/", "SameSite=Strict", "Secure"]);
  assert.equal((await browser.attempt("GET", "/me")).status, 401);
});

test("the link that the first start prints leads to the public address, and signs the administrator in", async () => {
  const [page, link] = /Sign in within 15 minutes: (\S+)/.exec(hushpost.log())[1].split("#");

  assert.equal(page, `${PUBLIC_URL}/sign-in`);
  assert.equal((await signIn({ link })).json.admin, true);
});

for (const [route, server] of Object.entries({ "through the proxy": proxy, "past the proxy": hushpost })) {
  test(`the links of an invitation, a gateway and an approval are public when asked for ${route}`, async () => {
    const { inviteUrl } = await server.call("POST", `/users/${editor.id}/invite`);
    const { url } = await startEcho();
    const gateway = await server.call("POST", `/projects/${project.id}/gateways`, { name: "Shop", url });
    const { token } = await project.token({ role: "runner", limits: { approval: "all" } });
    const agent = server.as(bearer(token));
    const { approvalId } = await agent.call("POST", `/requests/${await project.request({ url })}/execute`, {});
    const approval = await agent.call("GET", `/approvals/${approvalId}`);

    assert.equal(inviteUrl.split("#")[0], `${PUBLIC_URL}/invite`);
    assert.equal(gateway.baseUrl, `${PUBLIC_URL}/gateway/${gateway.id}`);
    assert.equal(approval.url, `${PUBLIC_URL}/approvals/${approvalId}`);
  });
}

const write = (headers) =>
  proxy.as({ ...editor.session, ...headers }).attempt("POST", `/projects/${project.id}/folders`, { name: "Orders" });

test("a write from hushpost's own page is taken, also from a browser that sends only Origin", async () => {
  assert.equal((await write(OWN_PAGE)).status, 201);
  assert.equal((await write({ Origin: PUBLIC_URL })).status, 201);
});

const OTHER_PAGES = {
  "another site": { Origin: "https://other.example.test", "Sec-Fetch-Site": "cross-site" },
  "a subdomain": { Origin: `https://blog.localhost:${port}`, "Sec-Fetch-Site": "same-site" },
  "a subdomain, by Origin alone": { Origin: `https://blog.localhost:${port}` },
  "another port, by Origin alone": { Origin: "https://localhost" },
  "plain HTTP, by Origin alone": { Origin: `http://localhost:${port}` },
  "a sandboxed page, by Origin alone": { Origin: "null" },
};

for (const [title, headers] of Object.entries(OTHER_PAGES)) {
  test(`a write and a sign-in are refused from ${title}`, async () => {
    for (const { status, json } of [await write(headers), await signIn({ token: ADMIN }, headers)]) {
      assert.deepEqual([status, json.detail], [403, "A write from another origin is refused."]);
    }
  });
}

// nginx holds a reply back until its buffer is full, unless it is told not to. These streams stay open and small.

test("a page hears of a change at once", async () => {
  const activity = await proxy.as(editor.session).events("GET", "/activity");
  await activity.next("ready");

  const id = await project.request({});

  assert.equal((await activity.next("change")).targetId, id);
});

test("a followed execution passes each message on at once", async () => {
  const source = await startEventSource();
  const following = await proxy.as(editor.session).follow(await project.request({ url: source.url }));
  await following.next("head");

  (await source.accept()).session.push("first");

  assert.equal((await following.next("message")).data, '"first"');
});

test("a gateway passes each message on at once", async () => {
  const source = await startEventSource();
  const fields = { name: "Stream", url: source.url, allow: "any" };
  const { baseUrl } = await proxy.call("POST", `/projects/${project.id}/gateways`, fields);
  const opening = send(`${baseUrl}/events`, { headers: bearer(ADMIN) });

  (await source.accept()).session.push("first");

  const stream = new Following(await opening, []);
  assert.ok(await stream.reaches("first"));
});

test("the command line sends through a connector, once it trusts the authority", async (t) => {
  const echo = await startEcho();
  const untrusting = { HUSHPOST_URL: PUBLIC_URL, HUSHPOST_TOKEN: ADMIN };
  const env = { ...untrusting, SSL_CERT_FILE: authority.file };
  const connector = await start(BINARY, ["connect", "--allow", new URL(echo.url).port], { env, ready: /connected to/ });
  t.after(connector.stop);
  const command = ["send", `${project.workspaceId}/${project.id}`, echo.url, "--via", "me"];

  const refused = await run(BINARY, command, untrusting);
  const sent = await run(BINARY, command, env);

  assert.match(refused.output, /certificate/);
  assert.equal(sent.status, 0, sent.output);
  assert.equal(echo.received.length, 1);
});
