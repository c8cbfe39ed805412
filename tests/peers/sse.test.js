// Server-sent events, against the package `better-sse`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { MASK, startHushpost } from "./support/hushpost.js";
import { startEventSource } from "./support/streams.js";

const hushpost = await startHushpost();

/** An open stream, from both ends. */
async function open(project, fields) {
  const source = await startEventSource();
  const following = await project.follow({ url: source.url, ...fields });
  assert.equal((await following.next("head")).stream, "sse");
  return { following, ...(await source.accept()) };
}

test("an event has its name, id and data, and a comment or a retry is no message", async () => {
  const { following, session, response } = await open(await hushpost.project());
  await session.batch((buffer) => buffer.comment("still here").dispatch().retry(500).dispatch());
  session.push({ text: "café ☕" }, "delta", "7");
  const message = await following.next("message");
  assert.deepEqual([message.event, message.id, JSON.parse(message.data)], ["delta", "7", { text: "café ☕" }]);

  response.end();
  const execution = await following.next("finished");
  assert.equal(execution.outcome, "completed");
  assert.deepEqual(execution.response.messages, [message]);
});

test("an echoed secret is masked in an event's data, name and id", async () => {
  const project = await hushpost.project();
  await project.secret("key", "fake-streamed-key");
  const { following, session, request, response } = await open(project, {
    headers: [{ name: "X-Key", value: "{{key}}" }],
  });
  const echo = request.headers["x-key"];
  assert.equal(echo, "fake-streamed-key");

  session.push(echo, echo, echo);
  const { data, event, id } = await following.next("message");
  assert.deepEqual([JSON.parse(data), event, id], [MASK, MASK, MASK]);
  response.end();
  await following.next("finished");
  await project.assertNowhere(echo);
});

test("closeAfter completes a stream that would go on, and hangs up", async () => {
  const { following, session } = await open(await hushpost.project(), { settings: { closeAfter: 2 } });
  const disconnected = once(session, "disconnected");
  session.push(1).push(2).push(3);
  assert.deepEqual([(await following.incoming()).data, (await following.incoming()).data], ["1", "2"]);
  assert.equal((await following.next("finished")).outcome, "completed");
  await disconnected;
});

test("a cancel hangs up, and keeps the events so far", async () => {
  const { following, session } = await open(await hushpost.project());
  const disconnected = once(session, "disconnected");
  session.push("so far");
  const message = await following.next("message");

  await hushpost.call("POST", `/executions/${following.id}/cancel`);
  const { error, response } = await following.next("finished");
  assert.deepEqual([error.code, response.truncated, response.messages], ["cancelled", true, [message]]);
  await disconnected;
});
