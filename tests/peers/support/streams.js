// Streaming servers from the packages `ws` and `better-sse`. A test plays the server's part itself, step by step.

import { EventEmitter, on } from "node:events";
import { createSession } from "better-sse";
import { WebSocketServer } from "ws";
import { listen } from "./process.js";

/** A queue: `take` gives the next thing that was put in, and waits for one if need be. */
export function queue() {
  const emitter = new EventEmitter();
  const things = on(emitter, "thing");
  return { put: (thing) => emitter.emit("thing", thing), take: async () => (await things.next()).value[0] };
}

/** `accept` gives the next client's `session`, with its `request` and `response`. */
export async function startEventSource(options) {
  const clients = queue();
  const url = await listen(async (request, response) => {
    const session = await createSession(request, response, options);
    clients.put({ session, request, response });
  });
  return { url, accept: clients.take };
}

/** `accept` gives the next client's `socket`, with its `request`, its `nextText` and the promise of its `closeCode`. */
export async function startWebSocketServer(options) {
  const clients = queue();
  const server = new WebSocketServer({ noServer: true, ...options });
  server.on("connection", (socket, request) => {
    const texts = queue();
    socket.on("message", (data) => texts.put(String(data)));
    const closeCode = new Promise((resolve) => socket.on("close", resolve));
    clients.put({ socket, request, nextText: texts.take, closeCode });
  });

  const refuse = (request, response) => response.writeHead(426).end();
  const upgrade = (request, connection, head) =>
    server.handleUpgrade(request, connection, head, (socket) => server.emit("connection", socket, request));
  const origin = await listen(refuse, upgrade);
  return { origin, url: origin.replace("http:", "ws:"), accept: clients.take };
}
