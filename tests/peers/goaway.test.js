// nginx says GOAWAY as it takes the last request of a connection, and then answers that request.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { selfSigned } from "./support/certificates.js";
import { startHushpost } from "./support/hushpost.js";
import { startNginx } from "./support/nginx.js";
import { freePort, newDirectory, waitFor } from "./support/process.js";

const REQUESTS = 400;

const site = await selfSigned("localhost", "-addext", "subjectAltName=IP:127.0.0.1");
const hushpost = await startHushpost({ flags: ["--ca-cert", site.file] });
const port = await freePort();
const accessLog = join(newDirectory(), "access.log");
await startNginx(`
  log_format arguments '$args';
  server {
    listen 127.0.0.1:${port} ssl http2;
    ssl_certificate ${site.file};
    ssl_certificate_key ${site.keyFile};
    keepalive_requests 2;
    access_log ${accessLog} arguments;
    location / { return 200 'ok'; }
  }`);

const arrivals = () => readFileSync(accessLog, "utf8").trim().split("\n");

test("each POST arrives once, also the last of a connection", async () => {
  const project = await hushpost.project();
  const url = `https://127.0.0.1:${port}/?{{$guid}}`;
  await project.request({ method: "POST", url, body: { type: "json", text: "[1]" } });

  const { id } = await hushpost.call("POST", `/projects/${project.id}/runs`, { iterations: REQUESTS });
  const readRun = () => hushpost.call("GET", `/runs/${id}`);
  await waitFor("the run", async () => (await readRun()).status !== "running");

  assert.equal((await readRun()).status, "passed");
  await waitFor("the log", () => new Set(arrivals()).size === REQUESTS);
  assert.equal(arrivals().length, REQUESTS);
});
