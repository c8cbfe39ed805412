// The reader's terminal: one bash that keeps its variables and its directory, and ends at a command that fails.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY } from "../hushpost.js";
import { newDirectory } from "../process.js";

const DONE = "\0done\0";
/** All that is on the path beside hushpost, so that an example cannot build or install anything. */
const PROGRAMS =
  "bash cat cp curl cut echo env git grep head jq ls mkdir mv node rm sed sh sort tail tr wc xargs".split(" ");
const GIT_SETTINGS = "[user]\nname = Reader\nemail = reader@example.test\n[init]\ndefaultBranch = main\n";

function locate(program) {
  const candidates = process.env.PATH.split(":").map((directory) => join(directory, program));
  return candidates.find(existsSync) ?? assert.fail(`${program} is not installed.`);
}

/** The home of someone who has set git up, and has installed hushpost and the npm packages of these tests. */
export function newHome() {
  const home = newDirectory();
  writeFileSync(join(home, ".gitconfig"), GIT_SETTINGS);
  symlinkSync(join(import.meta.dirname, "../../node_modules"), join(home, "node_modules"));
  mkdirSync(join(home, "bin"));
  symlinkSync(BINARY, join(home, "bin/hushpost"));
  for (const program of PROGRAMS) symlinkSync(locate(program), join(home, "bin", program));
  mkdirSync(join(home, "work"));
  return home;
}

export class Terminal {
  #script;
  #bash;
  #chunks;
  #hasEnded = false;

  constructor(home, env) {
    this.#script = join(home, "example.sh");
    this.#bash = spawn("bash", ["-e"], {
      cwd: join(home, "work"),
      env: { PATH: join(home, "bin"), HOME: home, LANG: "C.UTF-8", ...env },
      stdio: ["pipe", "pipe", "ignore"],
      // It leads a process group, so that what it started ends with it.
      detached: true,
    });
    this.#bash.on("exit", () => this.close());
    this.#chunks = this.#bash.stdout.setEncoding("utf8")[Symbol.asyncIterator]();
  }

  /** Gives all that the commands print, and whether they succeeded. */
  async type(commands) {
    writeFileSync(this.#script, commands);
    this.#bash.stdin.write(`source '${this.#script}' < /dev/null 2>&1; printf '\\0done\\0'\n`);

    let output = "";
    while (!output.includes(DONE)) {
      const { value, done } = await this.#chunks.next();
      if (done) return { output, succeeded: false };
      output += value;
    }
    return { output: output.replace(DONE, ""), succeeded: true };
  }

  close() {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    try {
      process.kill(-this.#bash.pid, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  }
}
