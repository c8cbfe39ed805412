import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ADMIN_TOKEN = "fake-admin-token-for-browser-tests-only";

const binary = process.env.HUSHPOST_BIN ?? resolve(import.meta.dirname, "../../../target/debug/hushpost");

export interface Server {
  url: string;
  signInLink: string;
  stop: () => Promise<void>;
}

/** The real binary, on a port that the system picks and an empty data directory. */
export async function startServer(flags: string[]): Promise<Server> {
  const dataDir = await mkdtemp(join(tmpdir(), "hushpost-e2e-"));
  const child = spawn(binary, ["serve", "--listen", "127.0.0.1:0", "--data-dir", dataDir, ...flags], {
    env: { HUSHPOST_ADMIN_TOKEN: ADMIN_TOKEN },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close");

  const log: string[] = [];
  const signInLink = await new Promise<string>((found, failed) => {
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      const link = /http:\/\/\S+\/sign-in#[\w-]+/.exec(line);
      if (link) found(link[0]);
    });
    exited.then(() => failed(new Error(`The server ended at start:\n${log.join("\n")}`)), failed);
  });

  return {
    url: new URL(signInLink).origin,
    signInLink,
    async stop() {
      child.kill("SIGKILL");
      await exited;
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
