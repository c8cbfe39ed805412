// The API that the suites call. It remembers each request as it came over the wire.

import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { listen } from "../support/process.js";

const JSON_TYPE = { "Content-Type": "application/json; charset=utf-8" };
const ORDER = { id: 7, name: "Zoë", tags: ["a", "b"], next: null, price: 1.5, nested: { list: [{ n: 1 }] } };
const CHALLENGE = 'Digest realm="shop", nonce="fixed", opaque="kept"';

/** By the first segment of the path. Any other path gets an order, as JSON. */
const ROUTES = {
  status: (query) => ({ status: Number(query.get("code")) }),
  redirect: (query) => ({ status: Number(query.get("code") ?? 302), headers: { Location: query.get("to") } }),
  cookies: (query) => ({ headers: { "Set-Cookie": query.getAll("set") } }),
  bytes: (query) => ({ headers: { "Content-Type": query.get("type") }, body: Buffer.from(query.get("hex"), "hex") }),
  text: (query) => ({ headers: { "Content-Type": query.get("type") ?? "text/plain" }, body: query.get("body") }),
  gzip: () => ({ headers: { ...JSON_TYPE, "Content-Encoding": "gzip" }, body: gzipSync(JSON.stringify(ORDER)) }),
  digest: (_query, headers) =>
    headers.authorization ? {} : { status: 401, headers: { "WWW-Authenticate": CHALLENGE } },
};

const order = () => ({ headers: { ...JSON_TYPE, "X-Twice": ["one", "two"] }, body: JSON.stringify(ORDER) });

export async function startTarget() {
  const received = [];

  async function answer(request, response) {
    const { method, url: target, rawHeaders } = request;
    received.push({ method, target, rawHeaders, body: await buffer(request) });

    const [path, query] = target.split(/\?(.*)/s);
    const route = ROUTES[path.split("/")[1]] ?? order;
    const { status = 200, headers, body = "" } = route(new URLSearchParams(query), request.headers);
    response.sendDate = false;
    response.writeHead(status, { ...headers, "Content-Length": Buffer.byteLength(body) }).end(body);
  }

  const url = await listen(answer);
  const otherUrl = (await listen(answer)).replace("127.0.0.1", "localhost");
  return { url, otherUrl, takeReceived: () => received.splice(0) };
}
