// An agent: the official MCP client library, connected to hushpost.

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import Ajv from "ajv/dist/2020.js";
import { BINARY } from "./hushpost.js";

export function overHttp(hushpost, token, query = "") {
  return new StreamableHTTPClientTransport(new URL(`/mcp${query}`, hushpost.url), {
    requestInit: { headers: { Authorization: `Bearer ${token}` } },
  });
}

function overStdio(hushpost, token) {
  return new StdioClientTransport({
    command: BINARY,
    args: ["mcp"],
    env: { HUSHPOST_URL: hushpost.url, HUSHPOST_TOKEN: token },
    stderr: "ignore",
  });
}

export const TRANSPORTS = { "streamable HTTP": overHttp, stdio: overStdio };

/** MCP's dialect is JSON Schema 2020-12. Compiling also refuses an unknown keyword and a `$ref` to nothing. */
const ajv = new Ajv({ validateFormats: false, strictTypes: false });

export function compileSchema(owner, schema) {
  try {
    return ajv.compile(schema);
  } catch (error) {
    assert.fail(`The schema of ${owner} is not valid: ${error.message}`);
  }
}

/** The connection ends with the test `t`. */
export async function connectAgent(t, hushpost, transport) {
  const client = new Client({ name: "tests", version: "1" });
  t.after(() => client.close());
  await client.connect(transport);

  /** Fails unless each tool's input schema is valid. */
  async function listTools() {
    const { tools } = await client.listTools();
    for (const tool of tools) compileSchema(tool.name, tool.inputSchema);
    return tools;
  }

  async function attempt(name, input) {
    const result = await client.callTool({ name, arguments: input });
    hushpost.replies.push(JSON.stringify(result));
    return result;
  }

  /** The result of a call that must succeed. */
  async function use(name, input) {
    const { isError, content } = await attempt(name, input);
    assert.ok(!isError, content[0].text);
    return JSON.parse(content[0].text);
  }

  /** The execution of a call that must be blocked. */
  async function blocked(name, input) {
    const { isError, content } = await attempt(name, input);
    assert.ok(isError, content[0].text);
    return JSON.parse(content[0].text);
  }

  return { listTools, attempt, use, blocked };
}
