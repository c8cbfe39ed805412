import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ADMIN_TOKEN = "fake-admin-token-for-browser-tests-only";

export const binary = process.env.HUSHPOST_BIN ?? resolve(import.meta.dirname, "../../../target/debug/hushpost");

export interface Server {
  url: string;
  signInLink: string;
  /**
   * Asks the server to stop, and starts it again at the same address with the same data. A stopping server waits for
   * its requests in flight, so `whileStopping` must answer them.
   */
  restart: (whileStopping: () => void) => Promise<void>;
  stop: () => Promise<void>;
}

type Variables = Record<string, string>;

interface Process {
  url: string;
  signInLink: string;
  terminate: (whileStopping: () => void) => Promise<void>;
  kill: () => Promise<void>;
}

/** Runs `hushpost serve`, and waits for the sign-in link that it prints once it listens. */
async function serve(address: string, flags: string[], env: Variables): Promise<Process> {
  const child = spawn(binary, ["serve", "--listen", address, ...flags], {
    env: { HUSHPOST_ADMIN_TOKEN: ADMIN_TOKEN, AWS_EC2_METADATA_DISABLED: "true", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close");

  const log: string[] = [];
  const lines = createInterface(child.stderr);
  lines.on("line", (line) => log.push(line));

  function nextLogged(pattern: RegExp) {
    return new Promise<string>((found, failed) => {
      lines.on("line", (line) => {
        const match = pattern.exec(line);
        if (match) found(match[0]);
      });
      exited.then(() => failed(new Error(`The server ended:\n${log.join("\n")}`)), failed);
    });
  }

  // With --public-url the link names another address than the one that the server listens on.
  const [url, signInLink] = await Promise.all([
    nextLogged(/(?<=listening on )http:\/\/\S+/),
    nextLogged(/http:\/\/\S+\/sign-in#[\w-]+/),
  ]);

  return {
    url,
    signInLink,
    async terminate(whileStopping) {
      child.kill("SIGTERM");
      await nextLogged(/stopping/);
      whileStopping();
      await exited;
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** The real binary, on a port that the system picks and an empty data directory. */
export async function startServer(moreFlags: string[], env: Variables = {}): Promise<Server> {
  const dataDir = await mkdtemp(join(tmpdir(), "hushpost-e2e-"));
  const flags = ["--data-dir", dataDir, ...moreFlags];
  let running = await serve("127.0.0.1:0", flags, env);
  const { origin, host } = new URL(running.url);

  return {
    url: origin,
    signInLink: running.signInLink,
    async restart(whileStopping) {
      await running.terminate(whileStopping);
      running = await serve(host, flags, env);
    },
    async stop() {
      await running.kill();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
