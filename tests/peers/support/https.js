// Node's own `fetch` takes no authority once the process has started.

import { once } from "node:events";
import { request } from "node:https";
import { Readable } from "node:stream";

/** As much of `fetch` as these tests use, for a server on 127.0.0.1 whose certificate `authority` has signed. */
export const fetchTrusting =
  (authority) =>
  async (url, { method, headers, body } = {}) => {
    const outgoing = request(url, { method, headers, ca: authority.pem, family: 4, agent: false });
    if (body) outgoing.setHeader("Content-Length", Buffer.byteLength(body));
    const [reply] = await once(outgoing.end(body), "response");

    const stream = reply.statusCode === 204 ? null : Readable.toWeb(reply);
    return new Response(stream, { status: reply.statusCode, headers: reply.headers });
  };
