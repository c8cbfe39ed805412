// TLS and HTTP/2 as nginx speaks them, and streams that pass through it.

import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { selfSigned, selfSignedVersion1 } from "./support/certificates.js";
import { MASK, startHushpost } from "./support/hushpost.js";
import { startNginx } from "./support/nginx.js";
import { freePort, newDirectory, waitFor } from "./support/process.js";
import { startEventSource, startWebSocketServer } from "./support/streams.js";

const REQUESTS_PER_CONNECTION = 5;

const site = await selfSigned("localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1");
const clients = { 3: await selfSigned("version-3"), 1: await selfSignedVersion1("version-1") };
const knownClients = join(newDirectory(), "clients.pem");
writeFileSync(knownClients, clients[3].pem + clients[1].pem);

const hushpost = await startHushpost({ flags: ["--ca-cert", site.file] });
const [events, sockets] = [await startEventSource(), await startWebSocketServer()];
const ports = {};
for (const name of ["main", "fresh", "brief", "old", "mutual"]) ports[name] = await freePort();
const at = (name, path = "/") => `https://127.0.0.1:${ports[name]}${path}`;

const report = `location / {
  default_type application/json;
  return 200 '{"protocol": "$server_protocol", "host": "$host", "connection": $connection, "client": "$ssl_client_s_dn"}';
}`;
await startNginx(`
  ssl_certificate ${site.file};
  ssl_certificate_key ${site.keyFile};
  ssl_protocols TLSv1.2 TLSv1.3;

  server {
    listen 127.0.0.1:${ports.main} ssl http2;
    ${report}
    location /events {
      proxy_pass ${events.url};
      proxy_http_version 1.1;
      proxy_buffering off;
      gzip on;
      gzip_types text/event-stream;
    }
    location /socket {
      proxy_pass ${sockets.origin};
      proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection upgrade;
    }
  }
  server { listen 127.0.0.1:${ports.fresh} ssl http2; ${report} }
  server { listen 127.0.0.1:${ports.brief} ssl http2; keepalive_requests ${REQUESTS_PER_CONNECTION}; ${report} }
  server { listen 127.0.0.1:${ports.old} ssl; ssl_protocols TLSv1.2; ${report} }
  server {
    listen 127.0.0.1:${ports.mutual} ssl http2;
    ssl_verify_client on;
    ssl_client_certificate ${knownClients};
    ${report}
  }`);

test("a self-signed certificate that is given as an authority is trusted, and shown", async () => {
  const response = await (await hushpost.project()).send({ url: at("main") });
  assert.deepEqual([response.version, response.json().protocol], ["HTTP/2.0", "HTTP/2.0"]);

  const { address, tlsVersion, certificate } = response.peer;
  const expected = new X509Certificate(site.pem);
  assert.deepEqual([address, tlsVersion], [`127.0.0.1:${ports.main}`, "TLS 1.3"]);
  assert.deepEqual([certificate.subject, certificate.issuer], ["CN=localhost", "CN=localhost"]);
  assert.deepEqual(certificate.names, ["localhost", "127.0.0.1"]);
  assert.deepEqual(new Date(certificate.notBefore), new Date(expected.validFrom));
  assert.deepEqual(new Date(certificate.notAfter), new Date(expected.validTo));
  assert.equal(certificate.sha256, expected.fingerprint256.replaceAll(":", "").toLowerCase());
});

test("a server that was not given the certificate refuses it, unless verification is off", async () => {
  const project = await (await startHushpost()).project();
  assert.equal((await project.attempt({ url: at("main") })).error.code, "tls");
  assert.equal((await project.send({ url: at("main"), settings: { verifyTls: false } })).status, 200);
});

test("a new connection has times for connecting, and a reused one has none", async () => {
  const project = await hushpost.project();
  const request = await project.request({ url: at("fresh") });
  const [first, second] = [await project.send(request), await project.send(request)];
  const measured = ({ timings }) => Object.keys(timings).filter((step) => timings[step] !== null);

  assert.equal(second.json().connection, first.json().connection);
  assert.deepEqual(measured(first), ["connectMs", "tlsMs", "waitMs", "downloadMs"]);
  assert.deepEqual(measured(second), ["waitMs", "downloadMs"]);
  assert.deepEqual(second.peer, first.peer);
});

test("a typed Host arrives, over HTTP/1.1", async () => {
  const project = await hushpost.project();
  const headers = [{ name: "Host", value: "shop.example.test" }];
  const { protocol, host } = (await project.send({ url: at("main"), headers })).json();
  assert.deepEqual([protocol, host], ["HTTP/1.1", "shop.example.test"]);
});

test("httpVersion chooses the protocol, and 2 fails where there is none", async () => {
  const project = await hushpost.project();
  const protocol = async (url, httpVersion) => (await project.send({ url, settings: { httpVersion } })).json().protocol;
  assert.equal(await protocol(at("main"), "auto"), "HTTP/2.0");
  assert.equal(await protocol(at("main"), "1.1"), "HTTP/1.1");
  assert.equal(await protocol(at("main"), "2"), "HTTP/2.0");
  assert.equal(await protocol(at("old"), "auto"), "HTTP/1.1");

  const refused = await project.attempt({ url: at("old"), settings: { httpVersion: "2" } });
  assert.equal(refused.outcome, "failed");
  assert.match(refused.error.message, /HTTP\/2/);
});

for (const httpVersion of ["2", "1.1"]) {
  test(`a run outlasts the connections that nginx ends, on HTTP/${httpVersion}`, async () => {
    const project = await hushpost.project();
    await project.request({ url: at("brief"), settings: { httpVersion } });
    const iterations = 4 * REQUESTS_PER_CONNECTION;
    const { id } = await hushpost.call("POST", `/projects/${project.id}/runs`, { iterations });
    await waitFor("the run", async () => (await hushpost.call("GET", `/runs/${id}`)).status !== "running");

    const { items } = await hushpost.call("GET", `/runs/${id}/executions`);
    assert.equal(items.length, iterations);
    const connections = new Set();
    for (const item of items) {
      const { response, error } = await hushpost.call("GET", `/executions/${item.id}`);
      assert.equal(response?.status, 200, JSON.stringify(error));
      connections.add(JSON.parse(response.body).connection);
    }
    assert.ok(connections.size >= 4, "nginx ended no connection");
    assert.ok(connections.size < iterations, "no connection was reused");
  });
}

test("requests that are sent together outlast a GOAWAY", async () => {
  const project = await hushpost.project();
  const request = await project.request({ url: at("brief") });
  const sends = Array.from({ length: 3 * REQUESTS_PER_CONNECTION }, () => project.send(request));
  for (const response of await Promise.all(sends)) assert.equal(response.status, 200);
});

for (const [version, client] of Object.entries(clients)) {
  test(`a client certificate of X.509 version ${version} is presented, by its own request only`, async () => {
    const project = await hushpost.project();
    await project.secret("key", client.key);
    const clientCertificate = { certificate: client.pem, key: "{{key}}" };
    const response = await project.send({ url: at("mutual"), clientCertificate });
    assert.equal(response.status, 200, response.body);
    assert.equal(response.json().client, `CN=version-${version}`);

    assert.equal((await project.send({ url: at("mutual") })).status, 400);
    await project.assertNowhere(client.key.split("\n")[2]);
  });
}

test("each event of a gzipped stream is passed on before the next is sent, and masked", async () => {
  const project = await hushpost.project();
  await project.secret("key", "fake-gzipped-key");
  const following = await project.follow({
    url: at("main", "/events"),
    headers: [{ name: "X-Key", value: "{{key}}" }],
  });
  const { session, request, response } = await events.accept();

  const head = await following.next("head");
  assert.equal(head.stream, "sse");
  assert.equal(head.headers.find(({ name }) => name === "content-encoding").value, "gzip");
  session.push("first");
  assert.equal((await following.incoming()).data, '"first"');
  session.push(request.headers["x-key"]);
  assert.equal((await following.incoming()).data, `"${MASK}"`);

  response.end();
  assert.equal((await following.next("finished")).outcome, "completed");
  await project.assertNowhere("fake-gzipped-key");
});

test("wss works on a port that also offers HTTP/2", async () => {
  const project = await hushpost.project();
  await project.send({ url: at("main") });
  const url = at("main", "/socket").replace("https:", "wss:");
  const following = await project.follow({ url, messages: [{ text: "hello" }] });
  assert.equal((await following.next("head")).status, 101);

  const { socket, nextText } = await sockets.accept();
  assert.equal(await nextText(), "hello");
  socket.send("welcome");
  assert.equal((await following.incoming()).data, "welcome");

  socket.close(1000);
  const { outcome, response } = await following.next("finished");
  assert.deepEqual([outcome, response.close.code], ["completed", 1000]);
  assert.equal(response.peer.certificate.subject, "CN=localhost");
});
