import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from "node:http";
import { text } from "node:stream/consumers";
import { WebSocketServer, type WebSocket } from "ws";
import { listenOnLoopback, stopAtOnce } from "./loopback";

export interface Received {
  method?: string;
  url?: string;
  headers: IncomingHttpHeaders;
  body: string;
}

type Handler = (response: ServerResponse, request: Received) => void;

/** A reply that a test writes piece by piece. */
export interface HeldReply {
  /** Waits for the request first. */
  write: (text: string) => Promise<void>;
  end: (text?: string) => Promise<void>;
  /** Resolves once the connection is closed, by either side. */
  closed: Promise<unknown>;
}

/** One end of a WebSocket, with the texts that it has received. */
export interface Peer {
  socket: WebSocket;
  received: string[];
}

/** Each answers a text with "echo: " and the text. At /locked the handshake is refused with 401. */
function acceptWebSockets(server: Server) {
  const peers: Peer[] = [];
  const verifyClient = ({ req }: { req: IncomingMessage }) => req.url !== "/locked";
  new WebSocketServer({ server, verifyClient }).on("connection", (socket) => {
    const peer: Peer = { socket, received: [] };
    peers.push(peer);
    socket.on("error", () => socket.terminate());
    socket.on("message", (data) => {
      peer.received.push(String(data));
      socket.send(`echo: ${String(data)}`);
    });
  });

  return peers;
}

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

    const path = incoming.url?.split("?")[0] ?? "";
    const handler = handlers.get(path) ?? echo;
    handler(response, request);
  });

  const peers = acceptWebSockets(server);

  /** Answers the next request to `path` with a head of `type` at once, or with nothing yet if there is no type. */
  function hold(path: string, type?: string): HeldReply {
    const arrived = new Promise<ServerResponse>((resolve) => {
      handlers.set(path, (response) => {
        if (type) response.setHeader("Content-Type", type).flushHeaders();
        resolve(response);
      });
    });
    return {
      async write(text) {
        const response = await arrived;
        response.write(text);
      },
      async end(text) {
        const response = await arrived;
        response.end(text);
      },
      closed: arrived.then((response) => once(response, "close")),
    };
  }

  const port = await listenOnLoopback(server);

  return {
    url: `http://127.0.0.1:${port}`,
    webSocketUrl: `ws://127.0.0.1:${port}`,
    received,
    peers,
    hold,
    on(path: string, handler: Handler) {
      handlers.set(path, handler);
    },
    reply(path: string, type: string, body: string | Buffer) {
      handlers.set(path, (response) => response.setHeader("Content-Type", type).end(body));
    },
    stop() {
      for (const { socket } of peers) socket.terminate();
      stopAtOnce(server);
    },
  };
}

export type Mock = Awaited<ReturnType<typeof startMock>>;
