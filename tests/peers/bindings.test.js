// A secret that is bound to a wildcard, over HTTPS to an nginx with certificates from the test's own authority.
//
// hushpost takes every name under `localhost` for loopback, and looks none of them up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newAuthority } from "./support/certificates.js";
import { bearer, MASK, startHushpost } from "./support/hushpost.js";
import { startNginx } from "./support/nginx.js";
import { freePort, listen } from "./support/process.js";

const KEY = "fake-bound-key-5d20";

const authority = await newAuthority("Test authority");
const stranger = await newAuthority("Unknown authority");
// It is good for the hosts outside the binding too, so that only the binding can refuse those.
const forAll = await authority.issue(
  ...["*.shop.localhost", "*.eu.shop.localhost", "shop.localhost"],
  ...["workshop.localhost", "api.workshop.localhost", "api.shop.localhost.other.localhost"],
);
const WRONG_CERTIFICATES = {
  misnamed: await authority.issue("api.other.localhost"),
  untrusted: await stranger.issue("untrusted.shop.localhost"),
};

/** The origin and the key of each request that nginx has passed on. */
const received = [];
const api = await listen((request, response) => {
  const key = request.headers["x-key"];
  received.push({ origin: request.headers["x-origin"], key });

  const location = new URL(request.url, api).searchParams.get("redirect");
  if (location) response.writeHead(302, { Location: location });
  response.end(key);
});

const [port, otherPort, plainPort] = [await freePort(), await freePort(), await freePort()];
const site = (addresses, name, certificate) => `
  server {
    ${addresses.map((address) => `listen 127.0.0.1:${address};`).join(" ")}
    server_name ${name};
    ssl_certificate ${certificate.file};
    ssl_certificate_key ${certificate.keyFile};
    # A plain request to a port with TLS is passed on too, so that it is seen.
    error_page 497 = @api;
    location / { try_files /none @api; }
    location @api {
      proxy_pass ${api};
      proxy_set_header X-Origin $scheme://$host:$server_port;
    }
  }`;
await startNginx(`
  ${site([`${port} ssl http2`, `${otherPort} ssl http2`, plainPort], "any", forAll)}
  ${site([`${port} ssl http2`], "misnamed.shop.localhost", WRONG_CERTIFICATES.misnamed)}
  ${site([`${port} ssl http2`], "untrusted.shop.localhost", WRONG_CERTIFICATES.untrusted)}`);

const hushpost = await startHushpost({ flags: ["--ca-cert", authority.file] });
const project = await hushpost.project();
await project.variable("key", { value: KEY, secret: true, hosts: [`*.shop.localhost:${port}`] });
const headers = [{ name: "X-Key", value: "{{key}}" }];

const secure = (host) => `https://${host}:${port}`;
const API = secure("api.shop.localhost");

/** The execution, and what reached the API because of it. */
async function attempt(fields) {
  received.length = 0;
  const execution = await project.attempt(fields);
  return { ...execution, received: [...received] };
}

const INSIDE = {
  "a subdomain": API,
  "a deeper label": secure("api.eu.shop.localhost"),
  "a name in capitals": secure("API.Shop.localhost"),
};

const OUTSIDE = {
  "the apex": secure("shop.localhost"),
  "a name that ends alike": secure("workshop.localhost"),
  "a subdomain of a name that ends alike": secure("api.workshop.localhost"),
  "a name that starts alike": secure("api.shop.localhost.other.localhost"),
  "another port": `https://api.shop.localhost:${otherPort}`,
  "plain HTTP": `http://api.shop.localhost:${plainPort}`,
  "plain HTTP on the bound port": `http://api.shop.localhost:${port}`,
};

for (const [title, origin] of Object.entries(INSIDE)) {
  test(`the secret goes to ${title}, and comes back masked`, async () => {
    const { response, received } = await attempt({ url: origin, headers });

    assert.deepEqual(received, [{ origin: origin.toLowerCase(), key: KEY }]);
    assert.equal(response.body, MASK);
    assert.equal(response.peer.certificate.issuer, "CN=Test authority");
  });
}

for (const [title, origin] of Object.entries(OUTSIDE)) {
  test(`the secret is not sent to ${title}, which a request without it reaches`, async () => {
    assert.deepEqual((await attempt({ url: origin })).received, [{ origin, key: undefined }]);

    const { outcome, error, received } = await attempt({ url: origin, headers });

    assert.deepEqual([outcome, error.code, received], ["blocked", "host_not_allowed", []]);
  });

  test(`a redirect to ${title} goes without the secret`, async () => {
    const { received } = await attempt({ url: `${API}/?redirect=${origin}`, headers });

    assert.deepEqual(received, [
      { origin: API, key: KEY },
      { origin, key: undefined },
    ]);
  });
}

test("a redirect within the origin keeps the secret", async () => {
  const { received } = await attempt({ url: `${API}/?redirect=/next`, headers });

  assert.deepEqual(received, [
    { origin: API, key: KEY },
    { origin: API, key: KEY },
  ]);
});

test("a redirect to another host inside the binding goes without the secret, as to any other origin", async () => {
  const origin = secure("files.shop.localhost");
  const { received } = await attempt({ url: `${API}/?redirect=${origin}`, headers });

  assert.deepEqual(received.at(-1), { origin, key: undefined });
});

for (const name of Object.keys(WRONG_CERTIFICATES)) {
  const url = secure(`${name}.shop.localhost`);

  test(`a host inside the binding gets nothing if its certificate is ${name}`, async () => {
    // This leaves an open connection that was never verified.
    assert.equal((await attempt({ url, settings: { verifyTls: false } })).received.length, 1);

    const { outcome, error, received } = await attempt({ url, headers });

    assert.deepEqual([outcome, error.code, received], ["failed", "tls", []]);
  });
}

test("the secret is not sent with verification turned off", async () => {
  const { error, received } = await attempt({ url: API, headers, settings: { verifyTls: false } });

  assert.deepEqual([error.code, received], ["host_not_allowed", []]);
});

test("the secret is not sent with a typed Host, which would choose another site", async () => {
  const host = { name: "Host", value: "workshop.localhost" };
  const { error, received } = await attempt({ url: API, headers: [...headers, host] });

  assert.deepEqual([error.code, received], ["host_not_allowed", []]);
});

test("a script's request takes the secret only inside the binding", async () => {
  const sendTo = (url) => `await pm.sendRequest({ url: "${url}", header: { "X-Key": "{{key}}" } });`;
  const pre = sendTo(API) + sendTo(OUTSIDE["the apex"]);

  const { error, received } = await attempt({ url: API, scripts: { pre } });

  assert.match(error.message, /`key` is a bound secret/);
  assert.deepEqual(received, [{ origin: API, key: KEY }]);
});

test("a gateway takes the secret only inside the binding", async () => {
  const folder = await hushpost.call("POST", `/projects/${project.id}/folders`, { name: "Keyed", headers });
  async function callGatewayTo(url) {
    const fields = { name: "Shop", url, folderId: folder.id, allow: "any" };
    const { baseUrl } = await hushpost.call("POST", `/projects/${project.id}/gateways`, fields);
    const response = await fetch(`${baseUrl}/orders`, { headers: bearer(hushpost.adminToken) });
    return response.headers.get("Hushpost-Error") ?? (await response.text());
  }
  received.length = 0;

  assert.equal(await callGatewayTo(API), MASK);
  assert.equal(await callGatewayTo(OUTSIDE["the apex"]), "host_not_allowed");
  assert.deepEqual(received, [{ origin: API, key: KEY }]);
});

test("none of that has shown or stored the secret", () => project.assertNowhere(KEY));
