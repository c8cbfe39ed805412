import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Received {
  method?: string;
  url?: string;
  headers: IncomingHttpHeaders;
  body: string;
}

type Handler = (response: ServerResponse, request: Received) => void;

/** The API that requests are sent to. It records what arrives, and echoes it unless told otherwise. */
export async function startMock() {
  const received: Received[] = [];
  const handlers = new Map<string, Handler>();
  const echo: Handler = (response, request) =>
    response.setHeader("Content-Type", "application/json").end(JSON.stringify(request));

  const server = createServer(async (incoming, response) => {
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      body: await text(incoming),
    };
    received.push(request);
    (handlers.get(incoming.url?.split("?")[0] ?? "") ?? echo)(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    on: (path: string, handler: Handler) => void handlers.set(path, handler),
    reply: (path: string, type: string, body: string | Buffer) =>
      void handlers.set(path, (response) => response.setHeader("Content-Type", type).end(body)),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type Mock = Awaited<ReturnType<typeof startMock>>;
