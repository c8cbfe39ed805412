// The official MCP client library, over streamable HTTP and over standard input and output.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { BINARY, MASK, startHushpost } from "./support/hushpost.js";
import { startEcho } from "./support/process.js";

const SECRET = "fake-key-behind-mcp";
const hushpost = await startHushpost();

const TRANSPORTS = {
  "streamable HTTP": (token) =>
    new StreamableHTTPClientTransport(new URL("/mcp", hushpost.url), {
      requestInit: { headers: { Authorization: `Bearer ${token}` } },
    }),
  stdio: (token) =>
    new StdioClientTransport({
      command: BINARY,
      args: ["mcp"],
      env: { HUSHPOST_URL: hushpost.url, HUSHPOST_TOKEN: token },
      stderr: "ignore",
    }),
};

/** A request that carries a secret to an echo, and a service account with the role. */
async function setUp(role) {
  const [project, echo] = [await hushpost.project(), await startEcho()];
  await project.secret("key", SECRET);
  const headers = [
    { name: "X-Key", value: "{{key}}" },
    { name: "X-Order", value: "{{order}}" },
  ];
  const requestId = await project.request({ name: "Get order", url: echo.url, headers });
  const account = await hushpost.call("POST", `/workspaces/${project.workspaceId}/tokens`, { name: "Assistant", role });
  return { project, echo, account, call: { requestId, overrides: [{ name: "order", value: "42" }] } };
}

for (const [name, transport] of Object.entries(TRANSPORTS)) {
  async function connect(t, token) {
    const client = new Client({ name: "tests", version: "1" });
    t.after(() => client.close());
    await client.connect(transport(token));
    const attempt = async (name, input) => {
      const result = await client.callTool({ name, arguments: input });
      hushpost.replies.push(JSON.stringify(result));
      return result;
    };
    const use = async (name, input) => {
      const { isError, content } = await attempt(name, input);
      assert.ok(!isError, content[0].text);
      return JSON.parse(content[0].text);
    };
    return { client, attempt, use };
  }

  describe(name, () => {
    test("a client finds, previews and executes a request, and never sees its secret", async (t) => {
      const { project, echo, account, call } = await setUp("runner");
      const { client, use } = await connect(t, account.token);
      const tools = (await client.listTools()).tools.map((tool) => tool.name);
      for (const tool of ["list_requests", "preview_request", "execute_request", "list_history"]) {
        assert.ok(tools.includes(tool), tool);
      }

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
