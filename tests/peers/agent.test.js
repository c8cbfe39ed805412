// The official MCP client library drives httpbin, imported from the spec that it serves, with a limited token.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MASK, startHushpost } from "./support/hushpost.js";
import { compileSchema, connectAgent, overHttp } from "./support/mcp.js";
import { startHttpbin } from "./support/peers.js";
import { waitFor } from "./support/process.js";

const KEY = "fake-key-for-httpbin-5d1e";
const [hushpost, httpbin] = await Promise.all([startHushpost(), startHttpbin()]);

const itemsOf = async (path) => (await hushpost.call("GET", path)).items;

/** The spec names the public httpbin, so `baseUrl` is replaced before anything is sent. */
async function importHttpbin() {
  const spec = await fetch(`${httpbin.url}/spec.json`);
  assert.equal(spec.status, 200, "httpbin serves its spec only with flasgger. Run tests/peers/install.");
  const project = await hushpost.importProject(await spec.blob());

  const variables = await itemsOf(`/scopes/${project.id}/variables`);
  const baseUrl = variables.find((variable) => variable.name === "baseUrl");
  await hushpost.call("PATCH", `/variables/${baseUrl.id}`, { value: httpbin.url });
  await project.variable("key", { value: KEY, secret: true, hosts: [httpbin.url] });
  await hushpost.call("PATCH", `/projects/${project.id}`, { auth: { type: "bearer", token: "{{key}}" } });
  return project;
}

/** The agent may read in the folder Anything, and delete there once a person approves. */
async function connectLimited(t, project, query) {
  const folders = await itemsOf(`/projects/${project.id}/folders`);
  const folder = folders.find(({ name }) => name === "Anything");
  const limits = { scopeIds: [folder.id], methods: ["GET", "DELETE"], approval: "writes" };
  const { token } = await project.token({ role: "runner", limits });
  return connectAgent(t, hushpost, overHttp(hushpost, token, query));
}

/** How often httpbin has logged a request line. A last request shows that the log is up to date. */
async function timesReceived(line) {
  const marker = `/anything/${crypto.randomUUID()}`;
  await (await fetch(httpbin.url + marker)).text();
  await waitFor("httpbin's log", () => httpbin.output().includes(marker));
  return httpbin.output().split(`${line} HTTP/1.1`).length - 1;
}

function assertEchoed(execution, method, path) {
  const echo = JSON.parse(execution.response.body);
  assert.equal(echo.method, method);
  assert.equal(echo.url, httpbin.url + path);
  assert.equal(echo.headers.Authorization, `Bearer ${MASK}`);
}

/** A DELETE of `order` waits for a person, and then goes once. `argumentsFor` gives the tool's arguments for an order. */
async function deleteWithApproval({ project, agent, tool, argumentsFor, order }) {
  const path = `/anything/${order}`;
  const { error, approvalId, approvalUrl } = await agent.blocked(tool, argumentsFor(order));
  assert.equal(error.code, "approval_required");
  assert.equal(approvalUrl, `${hushpost.url}/approvals/${approvalId}`);

  const confirmed = await agent.blocked(tool, { ...argumentsFor(order), confirm: true, approvalId });
  assert.equal(confirmed.error.code, "approval_required");
  const pending = await agent.use("get_approval", { approvalId, waitMs: 0 });
  assert.equal(pending.status, "pending");
  assert.equal(pending.request.url, httpbin.url + path);
  assert.equal(await timesReceived(`DELETE ${path}`), 0);

  const editor = await project.signInEditor();
  const waiting = agent.use("get_approval", { approvalId });
  await editor.decide(approvalId, "approve");
  assert.equal((await waiting).status, "approved");

  const another = await agent.blocked(tool, { ...argumentsFor("another"), approvalId });
  assert.equal(another.error.code, "approval_required");
  assertEchoed(await agent.use(tool, { ...argumentsFor(order), approvalId }), "DELETE", path);
  const again = await agent.blocked(tool, { ...argumentsFor(order), approvalId });
  assert.equal(again.error.code, "approval_required");

  assert.equal(await timesReceived(`DELETE ${path}`), 1);
  assert.equal(await timesReceived("DELETE /anything/another"), 0);
}

test("with the usual tools, an agent finds a request, reads freely and deletes once approved", async (t) => {
  const project = await importHttpbin();
  const agent = await connectLimited(t, project);
  assert.ok((await agent.listTools()).some((tool) => tool.name === "get_approval"));

  async function find(method) {
    const { projects, total } = await agent.use("list_requests", { search: `${method} :anything` });
    assert.equal(total, 1);
    return projects[0].requests[0].id;
  }
  const callOf = (requestId, order) => ({ requestId, inputs: { path: { anything: order } } });

  const reading = await find("GET");
  const described = await agent.use("describe_request", { requestId: reading });
  const fits = compileSchema(described.name, described.inputs);
  assert.equal(fits(callOf(reading, "order-1").inputs), true);
  assert.equal(fits({}), false);

  assert.equal((await agent.blocked("execute_request", { requestId: reading })).error.code, "invalid_input");
  assertEchoed(await agent.use("execute_request", callOf(reading, "order-1")), "GET", "/anything/order-1");
  const selected = await agent.use("execute_request", { ...callOf(reading, "order-1"), select: "$.method" });
  assert.equal(JSON.parse(selected.response.body), "GET");

  const posted = await agent.blocked("execute_request", callOf(await find("POST"), "order-1"));
  assert.equal(posted.error.code, "method_not_allowed");
  assert.equal(await timesReceived("POST /anything/order-1"), 0);

  const deleting = await find("DELETE");
  const argumentsFor = (order) => callOf(deleting, order);
  await deleteWithApproval({ project, agent, tool: "execute_request", argumentsFor, order: "order-1" });
  await project.assertNowhere(KEY);
});

test("with ?tools=requests, each request in reach is a tool, under the same limits", async (t) => {
  const project = await importHttpbin();
  const agent = await connectLimited(t, project, "?tools=requests");
  const tools = await agent.listTools();
  const others = tools.filter((tool) => !tool.description.includes("{{baseUrl}}/anything"));
  assert.deepEqual(
    others.map((tool) => tool.name),
    ["get_execution", "get_approval"],
  );

  const toolFor = (method) => tools.find((tool) => tool.description.includes(`${method} {{baseUrl}}/anything/:`));
  const argumentsFor = (order) => ({ path: { anything: order } });
  const reading = toolFor("GET");
  const deleting = toolFor("DELETE");
  assert.equal(reading.annotations.readOnlyHint, true);
  assert.equal(deleting.annotations.destructiveHint, true);
  assert.equal(compileSchema(reading.name, reading.inputSchema)(argumentsFor("order-2")), true);

  assertEchoed(await agent.use(reading.name, argumentsFor("order-2")), "GET", "/anything/order-2");
  await deleteWithApproval({ project, agent, tool: deleting.name, argumentsFor, order: "order-2" });
  await project.assertNowhere(KEY);
});

test("a request outside the limits cannot be found, read or sent", async (t) => {
  const project = await importHttpbin();
  const agent = await connectLimited(t, project);
  const requests = await itemsOf(`/projects/${project.id}/requests`);
  const outside = requests.find(({ url }) => url === "{{baseUrl}}/headers");

  assert.equal((await agent.use("list_requests", { search: "/headers" })).total, 0);
  for (const tool of ["describe_request", "preview_request", "execute_request"]) {
    assert.equal((await agent.attempt(tool, { requestId: outside.id })).isError, true, tool);
  }
  assert.equal(await timesReceived("GET /headers"), 0);
});

test("every operation of the spec becomes a tool with a valid schema and a name of its own", async (t) => {
  const project = await importHttpbin();
  const requests = await itemsOf(`/projects/${project.id}/requests`);
  const { token } = await project.token({ role: "runner" });
  const agent = await connectAgent(t, hushpost, overHttp(hushpost, token, "?tools=requests"));

  const names = new Set((await agent.listTools()).map((tool) => tool.name));
  assert.ok(names.delete("get_execution"));
  assert.equal(names.size, requests.length);
  for (const name of names) assert.match(name, /^[a-z0-9_]{1,64}$/);
});
