import { spawn } from "node:child_process";
import { once } from "node:events";
import { binary } from "./server";
import { test as base } from "./test";

export interface Connector {
  stop: () => Promise<void>;
}

/** Runs a `hushpost connect` command as the page shows it, in a shell, with a personal token of the administrator's. */
type Connect = (command: string) => Connector;

function runInShell(command: string, token: string): Connector {
  // `exec` makes the connector the child itself, so that stopping the child stops it.
  const script = `hushpost() { exec "$HUSHPOST_BIN" "$@"; }\n${command}`;
  const child = spawn("/bin/sh", ["-c", script], {
    env: { HUSHPOST_BIN: binary, HUSHPOST_TOKEN: token },
    stdio: "ignore",
  });
  const exited = once(child, "close");

  return {
    async stop() {
      child.kill("SIGTERM");
      await exited;
    },
  };
}

/** Tests on a shared server, which reaches no local address by itself. */
export const test = base.extend<{ connect: Connect }>({
  serve: { flags: ["--public-url", "http://127.0.0.1"] },

  async connect({ api }, use) {
    const { token } = await api.post("/me/tokens", { name: "Laptop" });
    const started: Connector[] = [];

    await use((command) => {
      const connector = runInShell(command, String(token));
      started.push(connector);
      return connector;
    });

    await Promise.all(started.map((connector) => connector.stop()));
  },
});
