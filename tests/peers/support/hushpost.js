// Starts the real binary, and calls its API.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Following } from "./following.js";
import { newDirectory, start } from "./process.js";

export const BINARY = resolve(process.env.HUSHPOST_BIN ?? join(import.meta.dirname, "../../../target/debug/hushpost"));
export const MASK = "********";
export const ADMIN = "fake-admin-token-for-tests";
export const PASSWORD = "fake-editor-password";

export async function startHushpost({ port = 0, flags = [], env } = {}) {
  const data = newDirectory();
  const server = await start(BINARY, ["serve", "--listen", `127.0.0.1:${port}`, "--data-dir", data, ...flags], {
    env: { HUSHPOST_ADMIN_TOKEN: ADMIN, RUST_LOG: "trace", AWS_EC2_METADATA_DISABLED: "true", ...env },
    ready: /hushpost is listening on (\S+)\n/,
  });
  return new Hushpost(server, data);
}

/** The same API, through a proxy. `send` stands in for `fetch`. */
export const hushpostBehind = (url, send) => new Hushpost({ url, send });

/** A credential is the header that holds it. */
export const bearer = (token) => ({ Authorization: `Bearer ${token}` });

class Hushpost {
  adminToken = ADMIN;
  credential = bearer(ADMIN);
  replies = [];
  #workspaces = 0;

  constructor(server, data) {
    Object.assign(this, { url: server.url, log: server.output, stop: server.stop, send: server.send ?? fetch, data });
  }

  /** The same API, for another caller than the administrator. */
  as(credential) {
    return Object.assign(hushpostBehind(this.url, this.send), { credential });
  }

  /** Gives the credential of a new session. */
  async signIn(fields) {
    const { ok, headers, json } = await this.as({}).attempt("POST", "/sessions", fields);
    assert.ok(ok, JSON.stringify(json));
    const [cookie] = headers.get("Set-Cookie").split(";");
    return { Cookie: cookie };
  }

  fetch(method, path, body, headers) {
    return this.send(`${this.url}/api/v1${path}`, {
      method,
      headers: { ...this.credential, "Content-Type": "application/json", ...headers },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
  }

  /** The reply, whatever its status. A `Blob` is sent as it is, and any other body as JSON. */
  async attempt(method, path, body) {
    const response = await this.fetch(method, path, body);
    const text = await response.text();
    this.replies.push(text);
    return {
      ok: response.ok,
      status: response.status,
      headers: response.headers,
      json: text ? JSON.parse(text) : null,
    };
  }

  async call(method, path, body) {
    const { ok, json } = await this.attempt(method, path, body);
    assert.ok(ok, `${method} ${path}: ${JSON.stringify(json)}`);
    return json;
  }

  /** The events that a route gives as they come. */
  async events(method, path, body) {
    const response = await this.fetch(method, path, body, { Accept: "text/event-stream" });
    assert.equal(response.status, 200);
    return new Following(response, this.replies);
  }

  /** Executes a saved request, and gives its events as they come. */
  async follow(id) {
    const following = await this.events("POST", `/requests/${id}/execute`, {});
    following.id = (await following.next("started")).id;
    return following;
  }

  /** A project in a workspace of its own, so that tests share no cookie, token or store. */
  async project() {
    const workspace = await this.call("POST", "/workspaces", { name: `Workspace ${++this.#workspaces}` });
    const project = await this.call("POST", `/workspaces/${workspace.id}/projects`, { name: "Shop" });
    return new Project(this, workspace.id, project.id);
  }

  /** The project that a file becomes, in a workspace of its own. */
  async importProject(file) {
    const workspace = await this.call("POST", "/workspaces", { name: `Workspace ${++this.#workspaces}` });
    const imported = await this.call("POST", `/workspaces/${workspace.id}/import`, file);
    return new Project(this, workspace.id, imported.projectId);
  }
}

/** Someone who has signed in with a password, as deciding on an approval requires. */
class Person {
  constructor(server, id, session) {
    Object.assign(this, { server, id, session });
  }

  /** `decision` is `approve` or `deny`. */
  decide(approvalId, decision) {
    return this.server.as(this.session).call("POST", `/approvals/${approvalId}/${decision}`);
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

  /** A service token of this workspace, with its `id` and its `token`. */
  token(fields) {
    return this.server.call("POST", `/workspaces/${this.workspaceId}/tokens`, { name: "Assistant", ...fields });
  }

  async signInEditor() {
    const { server, workspaceId } = this;
    const user = await server.call("POST", "/users", { name: "Editor", email: `${workspaceId}@example.test` });
    await server.call("PUT", `/workspaces/${workspaceId}/members/${user.id}`, { role: "editor" });

    const link = new URL(user.inviteUrl).hash.slice(1);
    return new Person(server, user.id, await server.signIn({ link, password: PASSWORD }));
  }

  async testStore(store) {
    const { id } = await this.connect(store);
    return this.server.call("POST", `/secret-stores/${id}/test`, {});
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

  async follow(fields) {
    return this.server.follow(await this.request(fields));
  }

  /** The response to a request, saved or new, that must complete. */
  async send(request) {
    const execution = await (typeof request === "string" ? this.execute(request) : this.attempt(request));
    assert.equal(execution.outcome, "completed", JSON.stringify(execution.error));
    return { ...execution.response, timings: execution.timings, json: () => JSON.parse(execution.response.body) };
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
