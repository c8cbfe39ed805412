import { once } from "node:events";
import type { Server as HttpServer } from "node:http";
import type { AddressInfo, Server } from "node:net";

/** Gives the port, which the system picks unless one is asked for. */
export async function listenOnLoopback(server: Server, port = 0) {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** Does not wait for the requests that are under way. */
export function stopAtOnce(server: HttpServer) {
  server.close();
  server.closeAllConnections();
}
