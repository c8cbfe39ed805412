import { connect, createServer, type Socket } from "node:net";
import { listenOnLoopback } from "./loopback";

/** The way from one browser to the test's server, which a test can make slow, silent or broken. */
export interface Network {
  /** The address at which the browser finds the server. */
  url: string;
  /** Closes every connection, and refuses new ones until `mend`. */
  cut: () => void;
  /** Forgets the open connections, as a router may. The browser learns it only of those that it writes to. */
  silence: () => void;
  mend: () => void;
  stop: () => void;
}

/** A TCP proxy on loopback that adds `latencyMs` to each round trip. It passes an event stream like any other bytes. */
export async function startNetwork(serverUrl: string, latencyMs: number): Promise<Network> {
  const { hostname, port } = new URL(serverUrl);
  const sockets = new Set<Socket>();
  const silenced = new WeakSet<Socket>();
  let isCut = false;

  function forward(from: Socket, to: Socket) {
    // Timers of one length fire in the order in which they were set, so the bytes keep theirs.
    function later(pass: () => void) {
      if (!silenced.has(from)) setTimeout(pass, latencyMs / 2);
    }

    sockets.add(from);
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("error", () => from.destroy());
    from.on("close", () => {
      sockets.delete(from);
      later(() => to.end());
    });
  }

  const proxy = createServer({ noDelay: true }, (browser) => {
    if (isCut) {
      browser.destroy();
      return;
    }
    browser.on("data", () => {
      if (silenced.has(browser)) browser.resetAndDestroy();
    });

    const server = connect({ host: hostname, port: Number(port), noDelay: true });
    forward(browser, server);
    forward(server, browser);
  });
  const proxyPort = await listenOnLoopback(proxy);

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: `http://127.0.0.1:${proxyPort}`,
    cut,
    silence() {
      for (const socket of sockets) silenced.add(socket);
    },
    mend() {
      isCut = false;
    },
    stop() {
      cut();
      proxy.close();
    },
  };
}
