// The official SDKs of OpenAI and Anthropic, changed only in base URL and key, call a mock through the gateway.

import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { MASK, startHushpost } from "./support/hushpost.js";
import { ANTHROPIC_FORMAT, OPENAI_FORMAT, startModelApi } from "./support/models.js";
import { waitFor } from "./support/process.js";

// The SDKs would otherwise pick up the real settings of whoever runs the tests.
for (const name of Object.keys(process.env)) {
  if (/^(OPENAI|ANTHROPIC)_/.test(name)) delete process.env[name];
}

const KEY = "fake-team-key-for-models-83b0";
const QUESTION = { model: "fake-model", max_tokens: 100, messages: [{ role: "user", content: "What is {{key}}?" }] };

/** The limit only ends a hang, as when a chunk is held back, and is no measure of speed. */
const UNLESS_IT_HANGS = { timeout: 120_000 };

const SDKS = [
  {
    name: "OpenAI",
    Sdk: OpenAI,
    format: OPENAI_FORMAT,
    basePath: "/v1",
    savedPath: "/chat/completions",
    auth: { type: "bearer", token: "{{key}}" },
    keyHeader: { name: "authorization", value: `Bearer ${KEY}` },
    async *ask(client) {
      const stream = client.chat.completions.stream(QUESTION);
      for await (const chunk of stream) {
        const { content } = chunk.choices[0].delta;
        if (content) yield content;
      }
      return stream.finalContent();
    },
  },
  {
    name: "Anthropic",
    Sdk: Anthropic,
    format: ANTHROPIC_FORMAT,
    basePath: "",
    savedPath: "/v1/messages",
    auth: { type: "apiKey", name: "x-api-key", value: "{{key}}", in: "header" },
    keyHeader: { name: "x-api-key", value: KEY },
    async *ask(client) {
      const stream = client.messages.stream(QUESTION);
      for await (const event of stream) {
        if (event.type === "content_block_delta") yield event.delta.text;
      }
      return stream.finalText();
    },
  },
];

const hushpost = await startHushpost();

/** A gateway to a new mock, which allows one saved request, and a client whose token has only that gateway. */
async function setUp(sdk, limits) {
  const project = await hushpost.project();
  const api = await startModelApi(sdk.format);
  await project.variable("baseUrl", { value: api.url + sdk.basePath });
  await project.variable("key", { value: KEY, secret: true, hosts: [api.url] });
  await project.request({ name: "Ask", method: "POST", url: `{{baseUrl}}${sdk.savedPath}`, auth: sdk.auth });

  const fields = { name: "Models", url: "{{baseUrl}}" };
  const gateway = await hushpost.call("POST", `/projects/${project.id}/gateways`, fields);
  const account = await project.token({ role: "runner", limits: { gatewayIds: [gateway.id], ...limits } });

  // With no base URL, an SDK would call its maker.
  assert.equal(gateway.baseUrl, `${hushpost.url}/gateway/${gateway.id}`);
  const client = new sdk.Sdk({ baseURL: gateway.baseUrl, apiKey: account.token });
  return { project, api, gateway, account, client };
}

/** Waits until there is one, and gives the first item of a list. */
async function firstOf(path) {
  let items;
  await waitFor(`an item in ${path}`, async () => {
    ({ items } = await hushpost.call("GET", path));
    return items.length > 0;
  });
  return items[0];
}

/** The error with which a call must fail. */
const errorOf = (call) =>
  call.then(
    () => assert.fail("The call succeeded."),
    (error) => error,
  );

for (const sdk of SDKS) {
  describe(sdk.name, UNLESS_IT_HANGS, () => {
    /** Asks, and lets the mock say its first word. */
    async function begin({ api, client }, whileWaiting) {
      const answer = sdk.ask(client);
      const first = answer.next();
      await whileWaiting?.();
      const call = await api.accept();
      call.open();
      call.say("One");
      assert.equal((await first).value, "One");
      return { answer, call };
    }

    test("the API gets the team's key and the SDK's own call, and never the hushpost token", async () => {
      const scene = await setUp(sdk);
      const { answer, call } = await begin(scene);
      call.close();
      await answer.next();

      assert.equal(call.request.url, sdk.basePath + sdk.savedPath);
      assert.deepEqual(call.body, { ...QUESTION, stream: true });
      assert.match(call.request.headers["user-agent"], new RegExp(`^${sdk.name}/JS`));
      assert.equal(call.request.headers[sdk.keyHeader.name], sdk.keyHeader.value);
      assert.ok(!call.request.rawHeaders.join().includes(scene.account.token));
    });

    test("each chunk arrives before the next is sent, and an echoed key is masked", async () => {
      const scene = await setUp(sdk);
      const { answer, call } = await begin(scene);
      call.say(", two");
      assert.equal((await answer.next()).value, ", two");
      call.say(`, ${KEY}`);
      assert.equal((await answer.next()).value, `, ${MASK}`);
      call.close();
      assert.deepEqual(await answer.next(), { done: true, value: `One, two, ${MASK}` });

      const execution = await firstOf(`/gateways/${scene.gateway.id}/executions`);
      assert.equal(execution.actor, "Assistant");
      assert.equal(execution.outcome, "completed");
      await scene.project.assertNowhere(KEY);
    });

    test("a client that stops reading ends the call to the API", async () => {
      const { answer, call } = await begin(await setUp(sdk));
      const closed = once(call.response, "close");
      await answer.return();
      await closed;
      assert.equal(call.response.writableEnded, false);
    });

    test("the API's own error reaches the SDK, with the key masked", async () => {
      const { api, client } = await setUp(sdk);
      const failing = errorOf(sdk.ask(client).next());
      (await api.accept()).fail(401, `Incorrect key: ${KEY}`);

      const error = await failing;
      assert.ok(error instanceof sdk.Sdk.AuthenticationError);
      assert.ok(error.message.includes(`Incorrect key: ${MASK}`), error.message);
      assert.equal(error.headers.get("Hushpost-Error"), null);
    });

    test("a path that is not saved is the SDK's PermissionDeniedError", async () => {
      const { api, client } = await setUp(sdk);
      const error = await errorOf(client.models.list());
      assert.ok(error instanceof sdk.Sdk.PermissionDeniedError);
      assert.equal(error.headers.get("Hushpost-Error"), "not_allowed");
      assert.match(error.message, /saved request/);
      assert.equal(api.received.length, 0);
    });

    test("a revoked token is the SDK's AuthenticationError", async () => {
      const { api, account, client } = await setUp(sdk);
      await hushpost.call("DELETE", `/tokens/${account.id}`);
      const error = await errorOf(sdk.ask(client).next());
      assert.ok(error instanceof sdk.Sdk.AuthenticationError);
      assert.equal(error.headers.get("Hushpost-Error"), "unauthenticated");
      assert.equal(api.received.length, 0);
    });

    test("a call that needs an approval waits for a person, and then streams", async () => {
      const scene = await setUp(sdk, { approval: "writes" });
      const editor = await scene.project.signInEditor();
      const { answer, call } = await begin(scene, async () => {
        const approval = await firstOf(`/workspaces/${scene.project.workspaceId}/approvals`);
        assert.equal(scene.api.received.length, 0);
        await editor.decide(approval.id, "approve");
      });
      call.close();
      assert.deepEqual(await answer.next(), { done: true, value: "One" });
    });
  });
}
