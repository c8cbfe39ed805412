// Drives `hushpost script-worker`, and plays the server's part.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const binary = process.env.HUSHPOST_BIN ?? fileURLToPath(new URL("../../target/debug/hushpost", import.meta.url));
const worker = spawn(binary, ["script-worker"], { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: worker.stdout })[Symbol.asyncIterator]();
after(() => worker.stdin.end());

export const row = (name, value, rest) => ({ name, value, enabled: true, encode: true, ...rest });

export const REQUEST = {
  method: "GET",
  url: "https://api.example.test/users",
  query: [],
  headers: [],
  body: { type: "none" },
  auth: { type: "none" },
};

export const RESPONSE = {
  status: 200,
  reason: "OK",
  headers: [{ name: "Content-Type", value: "application/json" }],
  durationMs: 12,
  size: 36,
  body: '{"id":7,"tags":["a","b"],"next":null}',
};

const INFO = {
  requestName: "List users",
  requestId: "r1",
  iteration: 2,
  iterationCount: 3,
  environmentName: "Staging",
  location: ["Shop", "Users", "List users"],
};

/** Weakest first. */
const STORES = ["globals", "collectionVariables", "environment", "iterationData", "variables"];

/** A fresh context, with the saved variables of each store and any host calls to replace. */
export class Sandbox {
  calls = [];
  jar = new Map();

  constructor(saved = {}, handlers = {}) {
    this.stores = Object.fromEntries(STORES.map((store) => [store, new Map(Object.entries(saved[store] ?? {}))]));
    this.handlers = handlers;
    worker.stdin.write("\n");
  }

  #all(store) {
    const seen = store === "variables" ? STORES : [store];
    return Object.fromEntries(seen.flatMap((one) => [...this.stores[one]]));
  }

  #answer(call, { store, name, value, isJson, text }) {
    const update = (map, entry) => void (value === null ? map.delete(name) : map.set(name, entry));
    switch (call) {
      case "get":
        return name in this.#all(store) ? { value: this.#all(store)[name] } : null;
      case "all":
        return this.#all(store);
      case "set":
        if (store === "iterationData") return null;
        return update(this.stores[store], isJson ? JSON.parse(value) : value);
      case "replace":
        return text.replace(/{{(\w+)}}/g, (all, key) => this.#all("variables")[key] ?? all);
      case "cookies":
        return [...this.jar].map(([name, value]) => ({ name, value, domain: "api.example.test", path: "/" }));
      case "setCookie":
        return update(this.jar, value);
      case "sleep":
        return null;
      default:
        throw new Error(`unexpected call: ${call}`);
    }
  }

  async #run(sources, job) {
    const scripts = [sources]
      .flat()
      .map((source, index) => ({ name: `script ${index + 1}`, owner: "List users", source }));
    worker.stdin.write(`${JSON.stringify({ scripts, info: INFO, ...job })}\n`);
    for (;;) {
      const { value: line } = await lines.next();
      assert.ok(line, "the worker ended");
      const { done, call, args } = JSON.parse(line);
      if (done) return done;
      this.calls.push({ call, ...args });
      let answer;
      try {
        answer = { ok: (this.handlers[call] ? this.handlers[call](args) : this.#answer(call, args)) ?? null };
      } catch (error) {
        answer = { error: error.message };
      }
      worker.stdin.write(`${JSON.stringify(answer)}\n`);
    }
  }

  pre(sources, request) {
    return this.#run(sources, { phase: "pre", request: { ...REQUEST, ...request }, response: null });
  }

  post(sources, response, request) {
    const job = { phase: "post", request: { ...REQUEST, ...request }, response: { ...RESPONSE, ...response } };
    return this.#run(sources, job);
  }

  /** The value of an expression, after some statements, in a post-response script. */
  async value(expression, { before = "", response, request } = {}) {
    const outcome = await this.post(`${before};\nconsole.log(JSON.stringify([${expression}]))`, response, request);
    assert.equal(outcome.error, null);
    return JSON.parse(outcome.console.at(-1).text)[0];
  }

  /** Why an assertion fails, or null if it holds. */
  async failure(assertion, response) {
    const outcome = await this.post(`pm.test("t", () => { ${assertion} })`, response);
    assert.equal(outcome.error, null);
    assert.equal(outcome.tests[0].passed, outcome.tests[0].message === null);
    return outcome.tests[0].message;
  }
}

export const logged = (outcome) => outcome.console.map(({ text }) => text);
