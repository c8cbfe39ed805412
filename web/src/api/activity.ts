/** The server's event stream of all that happens in the user's workspaces. */

import type { components } from "./schema";

export type Change = components["schemas"]["Change"];

export interface ActivityListener {
  /** The stream has begun. Anything that was read before may be out of date. */
  ready: () => void;
  change: (change: Change) => void;
  /** An execution was stored in this project. */
  history: (projectId: string) => void;
  /** Other calls wait for approval in this workspace than before. */
  approvals: (workspaceId: string) => void;
  /** The user's roles or workspaces have changed. */
  access: () => void;
  /** The stream was refused, has ended or has fallen silent. Nothing follows this. */
  lost: () => void;
}

const LONGEST_WAIT_FOR_READY_MS = 8_000;
/** The server sends a ping after 15 seconds of silence. */
const LONGEST_SILENCE_MS = 20_000;

/** Opens one stream, and gives the function that closes it. */
export function openActivity(listener: ActivityListener) {
  const source = new EventSource("/api/v1/activity");
  let watchdog = setTimeout(lose, LONGEST_WAIT_FOR_READY_MS);

  function close() {
    clearTimeout(watchdog);
    source.close();
  }

  // The browser would reconnect by itself, but gives up for good on any answer but 200, as a proxy gives in a restart.
  function lose() {
    close();
    listener.lost();
  }

  function on<Data>(name: string, handle: (data: Data) => void) {
    source.addEventListener(name, (event: MessageEvent<string>) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(lose, LONGEST_SILENCE_MS);
      handle(JSON.parse(event.data || "{}") as Data);
    });
  }

  on("ready", listener.ready);
  on("change", listener.change);
  on("history", ({ projectId }: { projectId: string }) => listener.history(projectId));
  on("approvals", ({ workspaceId }: { workspaceId: string }) => listener.approvals(workspaceId));
  on("access", listener.access);
  on("ping", () => {});
  source.addEventListener("error", lose);
  return close;
}
