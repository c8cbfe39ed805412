// The official MCP client library, over streamable HTTP and over standard input and output.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { MASK, startHushpost } from "./support/hushpost.js";
import { connectAgent, overHttp, TRANSPORTS } from "./support/mcp.js";
import { startEcho } from "./support/process.js";

const SECRET = "fake-key-behind-mcp";
const hushpost = await startHushpost();

const READING_TOOLS = ["list_requests", "describe_request", "preview_request", "list_history", "get_execution"];

/** A request that carries a secret to an echo, and a service account with the role. */
async function setUp(role) {
  const [project, echo] = [await hushpost.project(), await startEcho()];
  await project.secret("key", SECRET);
  const headers = [
    { name: "X-Key", value: "{{key}}" },
    { name: "X-Order", value: "{{order}}" },
  ];
  const requestId = await project.request({ name: "Get order", url: echo.url, headers });
  const account = await project.token({ role });
  return { project, echo, account, call: { requestId, overrides: [{ name: "order", value: "42" }] } };
}

for (const [name, transport] of Object.entries(TRANSPORTS)) {
  const connect = (t, token) => connectAgent(t, hushpost, transport(hushpost, token));

  describe(name, () => {
    test("the tools that are listed follow the role", async (t) => {
      const toolsOf = async (role) => {
        const { account } = await setUp(role);
        const { listTools } = await connect(t, account.token);
        return new Set((await listTools()).map((tool) => tool.name));
      };
      assert.deepEqual(await toolsOf("viewer"), new Set(READING_TOOLS));
      assert.deepEqual(await toolsOf("runner"), new Set([...READING_TOOLS, "execute_request"]));
      assert.deepEqual(await toolsOf("editor"), new Set([...READING_TOOLS, "execute_request"]));
    });

    test("a client finds, previews and executes a request, and never sees its secret", async (t) => {
      const { project, echo, account, call } = await setUp("runner");
      const { use } = await connect(t, account.token);

      const listed = await use("list_requests", {});
      assert.deepEqual(
        listed.projects.flatMap(({ requests }) => requests.map(({ id, name }) => [id, name])),
        [[call.requestId, "Get order"]],
      );
      assert.equal((await use("preview_request", { requestId: call.requestId })).ready, false);
      assert.equal((await use("preview_request", call)).ready, true);
      assert.equal(echo.received.length, 0);

      const execution = await use("execute_request", call);
      assert.deepEqual(
        echo.received.map((headers) => [headers["x-key"], headers["x-order"]]),
        [[SECRET, "42"]],
      );
      assert.equal(JSON.parse(execution.response.body)["x-key"], MASK);
      const history = await use("list_history", { requestId: call.requestId });
      assert.deepEqual(
        history.items.map(({ id, actor }) => [id, actor]),
        [[execution.id, "Assistant"]],
      );
      await project.assertNowhere(SECRET);
    });

    test("a token executes nothing beyond its role or its workspace", async (t) => {
      const [viewer, outsider] = [await setUp("viewer"), await setUp("editor")];
      for (const { account } of [viewer, outsider]) {
        const { attempt } = await connect(t, account.token);
        assert.equal((await attempt("execute_request", viewer.call)).isError, true);
      }
      assert.equal(viewer.echo.received.length, 0);
    });

    test("a revoked token stops working in a session that is open", async (t) => {
      const { echo, account, call } = await setUp("runner");
      const { use } = await connect(t, account.token);
      await use("execute_request", call);
      await hushpost.call("DELETE", `/tokens/${account.id}`);
      await assert.rejects(use("execute_request", call), /credential is missing, wrong or no longer valid/);
      assert.equal(echo.received.length, 1);
    });
  });
}

test("with ?tools=edit, an editor sends a draft and saves it", async (t) => {
  const { project, echo, account } = await setUp("editor");
  const { listTools, use } = await connectAgent(t, hushpost, overHttp(hushpost, account.token, "?tools=edit"));
  const names = (await listTools()).map((tool) => tool.name);
  assert.deepEqual(new Set(names), new Set([...READING_TOOLS, "execute_request", "send_request", "save_request"]));

  const draft = { url: echo.url, headers: [{ name: "X-Key", value: "{{key}}" }] };
  const sent = await use("send_request", { scopeId: project.id, draft });
  assert.equal(JSON.parse(sent.response.body)["x-key"], MASK);

  const saved = await use("save_request", { projectId: project.id, draft: { ...draft, name: "Echo" } });
  await use("execute_request", { requestId: saved.id });
  assert.deepEqual(
    echo.received.map((headers) => headers["x-key"]),
    [SECRET, SECRET],
  );
});
