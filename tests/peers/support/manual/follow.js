// Follows a page of the manual as a reader would, against a server that has just started for the first time.

import assert from "node:assert/strict";
import { BINARY } from "../hushpost.js";
import { start } from "../process.js";
import { readPage } from "./page.js";
import { STEPS } from "./steps.js";
import { newHome, Terminal } from "./terminal.js";

const LOCAL_ADDRESS = /(?:127\.0\.0\.1|localhost):\d+/g;
const URL_HOST = /(?<=(?:http|ws)s?:\/\/)[\w.-]+/g;
/** The last one is only named, by Postman's files. */
const ALLOWED_HOSTS = ["127.0.0.1", "localhost", "demo.hushpost.test", "schema.getpostman.com"];
/** What `new` prints. The manual does not show these lines. */
const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

class Reader {
  /** The programs that run on free ports, by the address that the manual gives them. */
  #programs = new Map();

  constructor(home, server) {
    this.server = server;
    this.standIn("127.0.0.1:7700", server);
    this.terminal = new Terminal(home, { HUSHPOST_URL: server.url });
  }

  standIn = (address, program) => this.#programs.set(address, program);

  /** The only change that is made to a page's text. */
  #withRealAddresses(text) {
    return text.replaceAll(LOCAL_ADDRESS, (address) => {
      assert.ok(this.#programs.has(address), `The test has started nothing that stands for ${address}.`);
      return new URL(this.#programs.get(address).url).host;
    });
  }

  async try({ number, commands, output }) {
    for (const host of commands.match(URL_HOST) ?? []) {
      assert.ok(
        ALLOWED_HOSTS.includes(host),
        `The example from line ${number} names ${host}, which is not the test's.`,
      );
    }

    const result = await this.terminal.type(this.#withRealAddresses(commands));
    assert.ok(result.succeeded, `The example from line ${number} failed:\n${result.output}`);

    const promised = output.map(({ text }) => this.#withRealAddresses(text));
    const lines = result.output === "" ? [] : result.output.replace(/\n$/, "").split("\n");
    const printed = lines.filter((line) => !ID.test(line));
    const isAsPromised = printed.length === promised.length && printed.every((line, at) => fits(line, promised[at]));
    const report = [`The example from line ${number} printed:`, ...printed, "The page says:", ...promised];
    assert.ok(isAsPromised, report.join("\n"));
  }

  async stop() {
    this.terminal.close();
    for (const program of this.#programs.values()) await program.stop();
  }
}

/** `…` stands for any text. */
function fits(line, promised) {
  const parts = promised.split("…").map((part) => part.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(line);
}

/** `t` is the test, at whose end all that the page started is stopped. */
export async function followPage(t, text) {
  const page = readPage(text);
  const home = newHome();
  const server = await start(BINARY, ["serve", "--demo", "--listen", "127.0.0.1:0"], {
    env: { HOME: home },
    ready: /Sign in within 15 minutes: (\S+)\/sign-in#\S+\n/,
  });
  const reader = new Reader(home, server);
  t.after(() => reader.stop());

  for (const { steps, examples } of page) {
    for (const name of steps) {
      assert.ok(name in STEPS, `There is no step called ${name}.`);
      await STEPS[name](reader);
    }
    for (const example of examples) await reader.try(example);
  }
}
