// WebSockets, against the server of the package `ws`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { MASK, startHushpost } from "./support/hushpost.js";
import { startWebSocketServer } from "./support/streams.js";

const hushpost = await startHushpost();

/** An open WebSocket, from both ends. */
async function open(project, fields, options) {
  const server = await startWebSocketServer(options);
  const following = await project.follow({ url: server.url, ...fields });
  const head = await following.next("head");
  assert.deepEqual([head.status, head.stream], [101, "websocket"]);
  return { following, head, ...(await server.accept()) };
}

test("a ping is answered with its payload, and is no message", async () => {
  const { following, socket } = await open(await hushpost.project());
  socket.ping("are you there");
  assert.equal(String(await once(socket, "pong")), "are you there");
  socket.close();
  assert.deepEqual((await following.next("finished")).response.messages, []);
});

test("fragments make one message, though they cut a character and a ping comes between", async () => {
  const { following, socket } = await open(await hushpost.project());
  const bytes = Buffer.from("café ☕");
  socket.send(bytes.subarray(0, 4), { binary: false, fin: false });
  socket.ping();
  socket.send(bytes.subarray(4), { binary: false, fin: true });
  assert.equal((await following.incoming()).data, "café ☕");
  socket.close();
});

test("a binary message is given in base64", async () => {
  const { following, socket } = await open(await hushpost.project());
  const bytes = Buffer.from([0, 159, 146, 150, 255]);
  socket.send(bytes);
  const { data, encoding } = await following.incoming();
  assert.deepEqual([data, encoding], [bytes.toString("base64"), "base64"]);
  socket.close();
});

test("the server chooses among the typed subprotocols", async () => {
  const headers = [{ name: "Sec-WebSocket-Protocol", value: "chat.v1, chat.v2" }];
  const handleProtocols = (offered) => [...offered].at(-1);
  const { head, socket } = await open(await hushpost.project(), { headers }, { handleProtocols });
  assert.equal(socket.protocol, "chat.v2");
  assert.equal(head.headers.find(({ name }) => name === "sec-websocket-protocol").value, "chat.v2");
  socket.close();
});

test("the server's close code and reason are kept, and its goodbye is answered", async () => {
  const { following, socket, closeCode } = await open(await hushpost.project());
  socket.send("last words");
  socket.close(4001, "session expired");
  await following.incoming();

  const { outcome, response } = await following.next("finished");
  assert.equal(outcome, "completed");
  assert.deepEqual(response.close, { code: 4001, reason: "session expired" });
  assert.deepEqual(JSON.parse(response.body), ["last words"]);
  assert.equal(await closeCode, 4001);
});

test("a connection that is dropped without a goodbye fails, and keeps what came", async () => {
  const { following, socket } = await open(await hushpost.project());
  socket.send("so far");
  await following.incoming();
  socket.terminate();

  const { outcome, response } = await following.next("finished");
  assert.deepEqual([outcome, JSON.parse(response.body)], ["failed", ["so far"]]);
});

test("a cancel closes the WebSocket in good order", async () => {
  const { following, closeCode } = await open(await hushpost.project());
  await hushpost.call("POST", `/executions/${following.id}/cancel`);
  assert.equal((await following.next("finished")).error.code, "cancelled");
  assert.equal(await closeCode, 1000);
});

test("a secret is sent, and its echo is masked in a message, across fragments and in a close reason", async () => {
  const secret = "fake-websocket-key";
  const project = await hushpost.project();
  await project.secret("key", secret);
  const fields = { auth: { type: "bearer", token: "{{key}}" }, messages: [{ text: "saved {{key}}" }] };
  const { following, socket, request, nextText } = await open(project, fields);

  await hushpost.call("POST", `/executions/${following.id}/messages`, { text: "typed {{key}}" });
  assert.equal(request.headers.authorization, `Bearer ${secret}`);
  assert.deepEqual([await nextText(), await nextText()], [`saved ${secret}`, `typed ${secret}`]);

  socket.send(`whole ${secret}`);
  socket.send(`cut ${secret.slice(0, 9)}`, { fin: false });
  socket.send(secret.slice(9), { fin: true });
  socket.close(4003, `bad ${secret}`);
  assert.equal((await following.incoming()).data, `whole ${MASK}`);
  assert.equal((await following.incoming()).data, `cut ${MASK}`);
  assert.equal((await following.next("finished")).response.close.reason, `bad ${MASK}`);
  await project.assertNowhere(secret);
});

test("a handshake that is refused fails, and keeps the answer", async () => {
  const server = await startWebSocketServer({ verifyClient: () => false });
  const { error, response } = await (await hushpost.project()).attempt({ url: server.url });
  assert.deepEqual([error.code, response.status, response.body], ["protocol", 401, "Unauthorized"]);
});
