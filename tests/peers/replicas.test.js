// Live executions and `hushpost connect`, with two replicas on PostgreSQL behind a round-robin nginx.

import assert from "node:assert/strict";
import { test } from "node:test";
import { replicaOf, startCluster } from "./support/cluster.js";
import { BINARY } from "./support/hushpost.js";
import { run, start, startEcho, waitFor } from "./support/process.js";
import { startEventSource, startWebSocketServer } from "./support/streams.js";

const { proxy, urlWithoutUpgrade, replicas, nginx, killAndRestart } = await startCluster();
const project = await proxy.project();
const { token } = await proxy.call("POST", "/me/tokens", { name: "Laptop" });

const CANCELLERS = {
  "through the proxy": () => proxy,
  "on the other replica": (following) => replicas.find(({ url }) => url !== replicaOf(following)),
};

for (const [where, canceller] of Object.entries(CANCELLERS)) {
  test(`a stream is followed through the proxy, and cancelled ${where}`, async () => {
    const source = await startEventSource();
    const following = await project.follow({ url: source.url });
    await following.next("head");
    (await source.accept()).session.push("so far");
    const message = await following.next("message");

    const cancel = () => canceller(following).attempt("POST", `/executions/${following.id}/cancel`);
    assert.equal((await cancel()).status, 202);
    const { error, response } = await following.next("finished");
    assert.deepEqual([error.code, response.messages], ["cancelled", [message]]);
    assert.equal((await cancel()).status, 409);
  });
}

test("WebSocket messages keep their order, whichever replica takes each", async () => {
  const server = await startWebSocketServer();
  const following = await project.follow({ url: server.url });
  await following.next("head");
  const { socket, nextText } = await server.accept();

  const texts = Array.from({ length: 20 }, (_, index) => `message ${index}`);
  const takers = new Set();
  for (const text of texts) {
    const reply = await proxy.attempt("POST", `/executions/${following.id}/messages`, { text });
    assert.equal(reply.status, 202);
    takers.add(replicaOf(reply));
  }
  assert.equal(takers.size, 2);
  for (const text of texts) {
    assert.equal(await nextText(), text);
    assert.equal((await following.next("message")).data, text);
  }

  socket.close();
  assert.equal((await following.next("finished")).outcome, "completed");
});

/** A connector that lasts for one test, and a request to the port that it allows. */
async function connect(t) {
  const { url } = await startEcho();
  const connector = await start(BINARY, ["connect", "--url", proxy.url, "--allow", new URL(url).port], {
    env: { HUSHPOST_TOKEN: token },
    ready: /connected to/,
  });
  t.after(connector.stop);
  return { connector, request: await project.request({ url }) };
}

const sendViaMe = (server, request) => server.attempt("POST", `/requests/${request}/execute`, { via: "me" });

function waitUntilEachReplicaSends(request) {
  const sends = async (replica) => (await sendViaMe(replica, request)).json.outcome === "completed";
  return Promise.all(replicas.map((replica) => waitFor(`a send on ${replica.url}`, () => sends(replica))));
}

async function assertBothSendThroughProxy(request) {
  const replies = [await sendViaMe(proxy, request), await sendViaMe(proxy, request)];
  for (const { json } of replies) assert.deepEqual([json.error, json.via, json.response?.status], [null, "me", 200]);
  assert.notEqual(replicaOf(replies[0]), replicaOf(replies[1]));
}

test("a connector behind the proxy carries the sends of both replicas, until it stops", async (t) => {
  const { connector, request } = await connect(t);
  await assertBothSendThroughProxy(request);
  const connections = () => connector.output().match(/:\d+ connected\n/g)?.length;
  await waitFor("a line for each replica's connection", () => connections() === 2);

  await connector.stop();
  const refusal = async () => (await sendViaMe(proxy, request)).json.error?.code;
  await waitFor("a send to be blocked", async () => (await refusal()) === "not_connected");
});

test("a connector says what is wrong with a proxy that does not pass Upgrade on", async () => {
  const flags = ["--url", urlWithoutUpgrade, "--allow", new URL((await startEcho()).url).port];
  const { status, output } = await run(BINARY, ["connect", ...flags], { HUSHPOST_TOKEN: token });
  assert.notEqual(status, 0);
  assert.match(output, /A proxy in front of the server has to speak HTTP\/1.1 to it, and pass on the Upgrade/);
});

test("a connector comes back after nginx is reloaded", async (t) => {
  const { request } = await connect(t);
  await assertBothSendThroughProxy(request);
  const arrivals = (replica) => replica.log().match(/a connector has come/g).length;
  const before = replicas.map(arrivals);

  nginx.signal("SIGHUP");
  await waitFor("a new link to each replica", () => replicas.every((it, index) => arrivals(it) > before[index]));
  await assertBothSendThroughProxy(request);
});

// Last, as the killed replica is counted among the living for a while.
test("a connector finds a replica that was killed and restarted", async (t) => {
  const { request } = await connect(t);
  await killAndRestart(0);
  await waitUntilEachReplicaSends(request);
  for (const replica of replicas) assert.equal((await sendViaMe(replica, request)).json.response.status, 200);
});
