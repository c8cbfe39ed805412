// Starts the real binary, and calls its API.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { newDirectory, start } from "./process.js";

export const BINARY = resolve(process.env.HUSHPOST_BIN ?? join(import.meta.dirname, "../../../target/debug/hushpost"));
export const MASK = "********";
const ADMIN = "fake-admin-token-for-tests";

export async function startHushpost() {
  const data = newDirectory();
  const server = await start(BINARY, ["serve", "--listen", "127.0.0.1:0", "--data-dir", data], {
    env: { HUSHPOST_ADMIN_TOKEN: ADMIN, RUST_LOG: "trace" },
    ready: /hushpost is listening on (\S+)\n/,
  });
  return new Hushpost(server, data);
}

class Hushpost {
  replies = [];
  #workspaces = 0;

  constructor(server, data) {
    Object.assign(this, { url: server.url, log: server.output, data });
  }

  /** The reply, whatever its status. A `Blob` is sent as it is, and any other body as JSON. */
  async attempt(method, path, body) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${ADMIN}`, "Content-Type": "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    const text = await response.text();
    this.replies.push(text);
    return { ok: response.ok, status: response.status, json: text ? JSON.parse(text) : null };
  }

  async call(method, path, body) {
    const { ok, json } = await this.attempt(method, path, body);
    assert.ok(ok, `${method} ${path}: ${JSON.stringify(json)}`);
    return json;
  }

  /** A project in a workspace of its own, so that tests share no cookie, token or store. */
  async project() {
    const workspace = await this.call("POST", "/workspaces", { name: `Workspace ${++this.#workspaces}` });
    const project = await this.call("POST", `/workspaces/${workspace.id}/projects`, { name: "Shop" });
    return new Project(this, workspace.id, project.id);
  }
}

class Project {
  constructor(server, workspaceId, id) {
    Object.assign(this, { server, workspaceId, id });
  }

  variable(name, fields) {
    return this.server.call("POST", `/scopes/${this.id}/variables`, { name, ...fields });
  }

  secret(name, value) {
    return this.variable(name, { value, secret: true });
  }

  connect(store) {
    return this.server.call("POST", `/workspaces/${this.workspaceId}/secret-stores`, store);
  }

  async request(fields) {
    return (await this.server.call("POST", `/projects/${this.id}/requests`, { name: "Request", ...fields })).id;
  }

  execute(id) {
    return this.server.call("POST", `/requests/${id}/execute`, {});
  }

  async attempt(fields) {
    return this.execute(await this.request(fields));
  }

  /** The response to a request, saved or new, that must complete. */
  async send(request) {
    const execution = await (typeof request === "string" ? this.execute(request) : this.attempt(request));
    assert.equal(execution.outcome, "completed", JSON.stringify(execution.error));
    return { ...execution.response, json: () => JSON.parse(execution.response.body) };
  }

  /** No text is in the project's history, any reply so far, the trace log or the database's files. */
  async assertNowhere(...texts) {
    const { server } = this;
    const history = await server.call("GET", `/projects/${this.id}/executions`);
    for (const { id } of history.items) await server.call("GET", `/executions/${id}`);
    const files = readdirSync(server.data).map((name) => [name, readFileSync(join(server.data, name))]);
    for (const [place, content] of [["a reply", server.replies.join()], ["the log", server.log()], ...files]) {
      for (const text of texts) assert.ok(!content.includes(text), `${text} is in ${place}`);
    }
  }
}
