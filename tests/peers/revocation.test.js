// Access that is ended on one replica has ended on the other, which has just been serving it.
//
// Nothing here waits between the end and the call that must be refused.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { startReplicas } from "./support/cluster.js";
import { Following } from "./support/following.js";
import { bearer, PASSWORD } from "./support/hushpost.js";
import { listen, startEcho } from "./support/process.js";
import { queue, startEventSource } from "./support/streams.js";

/** More than one, so that the replica also answers from what it has remembered. */
const CALLS_BEFORE = 3;

const { replicas } = await startReplicas("https://hushpost.example.test");
/** Access is given and ended `here`, and used `there`. */
const [here, there] = replicas;

/** A project whose one request and whose gateway both lead to `url`. */
async function newShop(url) {
  const project = await here.project();
  const create = async (things, fields) => (await here.call("POST", `/projects/${project.id}/${things}`, fields)).id;
  const requestId = await create("requests", { name: "List", url: `${url}/orders` });
  const gatewayId = await create("gateways", { name: "Shop", url });
  return { project, requestId, gatewayId };
}

/** An editor with a session and a personal token. */
async function newMember({ project }) {
  const { id, session } = await project.signInEditor();
  const { token } = await here.as(session).call("POST", "/me/tokens", { name: "Laptop" });
  return { id, session, token: bearer(token), membership: `/workspaces/${project.workspaceId}/members/${id}` };
}

// An ending gives a `credential`, the call that will `end` its access, and the status of the `refusal` after that.

const OF_TOKENS = {
  "a revoked token": async ({ project }) => {
    const { id, token } = await project.token({ role: "runner" });
    return { credential: bearer(token), end: () => here.call("DELETE", `/tokens/${id}`), refusal: 401 };
  },

  "a token that came of a revoked one, at two removes": async ({ project }) => {
    const makeWith = ({ token }) =>
      here.as(bearer(token)).call("POST", `/workspaces/${project.workspaceId}/tokens`, { name: "Made", role: "owner" });
    const first = await project.token({ role: "owner" });
    const third = await makeWith(await makeWith(first));
    return { credential: bearer(third.token), end: () => here.call("DELETE", `/tokens/${first.id}`), refusal: 401 };
  },

  "a deleted user's token": async (shop) => {
    const { id, token } = await newMember(shop);
    return { credential: token, end: () => here.call("DELETE", `/users/${id}`), refusal: 401 };
  },

  "a disabled user's token": async (shop) => {
    const { id, token } = await newMember(shop);
    return { credential: token, end: () => here.call("POST", `/users/${id}/disable`), refusal: 401 };
  },

  "a removed member": async (shop) => {
    const { token, membership } = await newMember(shop);
    return { credential: token, end: () => here.call("DELETE", membership), refusal: 404 };
  },

  "a member who is now a viewer": async (shop) => {
    const { token, membership } = await newMember(shop);
    const end = () => here.call("PUT", membership, { role: "viewer" });
    return { credential: token, end, refusal: 403, mayStillRead: true };
  },

  "a member whose limits were narrowed": async (shop) => {
    const { token, membership } = await newMember(shop);
    await here.call("PUT", membership, { role: "runner", limits: { gatewayIds: [shop.gatewayId] } });
    const end = () => here.call("PUT", membership, { role: "runner", limits: { scopeIds: [] } });
    return { credential: token, end, refusal: 404 };
  },

  "a token of a deleted workspace": async ({ project }) => {
    const { token } = await project.token({ role: "runner" });
    const end = () => here.call("DELETE", `/workspaces/${project.workspaceId}`);
    return { credential: bearer(token), end, refusal: 401 };
  },
};

const OF_SESSIONS = {
  "a session that a revoked token opened": async () => {
    const { id, token } = await here.call("POST", "/me/tokens", { name: "Laptop" });
    return { credential: await here.signIn({ token }), end: () => here.call("DELETE", `/tokens/${id}`), refusal: 401 };
  },

  "a session that was signed out of": async ({ project }) => {
    const { session } = await project.signInEditor();
    return { credential: session, end: () => here.as(session).call("DELETE", "/sessions/current"), refusal: 401 };
  },

  "a session that its user ended from elsewhere": async (shop) => {
    const { session, token } = await newMember(shop);
    const { items } = await here.as(token).call("GET", "/sessions");
    return { credential: session, end: () => here.as(token).call("DELETE", `/sessions/${items[0].id}`), refusal: 401 };
  },

  "a session from before a change of password": async (shop) => {
    const { session, token } = await newMember(shop);
    const passwords = { currentPassword: PASSWORD, password: "fake-later-password" };
    return { credential: session, end: () => here.as(token).call("PUT", "/me/password", passwords), refusal: 401 };
  },

  "a disabled user's session": async (shop) => {
    const { id, session } = await newMember(shop);
    return { credential: session, end: () => here.call("POST", `/users/${id}/disable`), refusal: 401 };
  },

  "a deleted user's session": async (shop) => {
    const { id, session } = await newMember(shop);
    return { credential: session, end: () => here.call("DELETE", `/users/${id}`), refusal: 401 };
  },
};

const ENDINGS = { ...OF_TOKENS, ...OF_SESSIONS };

const read = (credential, shop) => there.as(credential).attempt("GET", `/requests/${shop.requestId}`);

const execute = (credential, shop) => there.as(credential).attempt("POST", `/requests/${shop.requestId}/execute`, {});

const openGateway = (credential, shop) =>
  fetch(`${there.url}/gateway/${shop.gatewayId}/orders`, { headers: credential });

async function callGateway(credential, shop) {
  const response = await openGateway(credential, shop);
  await response.text();
  return response;
}

async function useSeveralTimes(use, credential, shop) {
  for (let count = 0; count < CALLS_BEFORE; count++) {
    const { ok, status } = await use(credential, shop);
    assert.ok(ok, `${use.name} answered ${status} while the access held`);
  }
}

/** Only the first call after an end shows anything, so each kind of call gets an end of its own. */
async function assertNextCallRefused(use, ending) {
  const target = await startEcho();
  const shop = await newShop(target.url);
  const { credential, end, refusal, mayStillRead } = await ending(shop);
  await useSeveralTimes(use, credential, shop);
  target.received.length = 0;

  await end();
  const { status } = await use(credential, shop);

  assert.equal(status, use === read && mayStillRead ? 200 : refusal);
  assert.deepEqual(target.received, []);
}

for (const [title, ending] of Object.entries(ENDINGS)) {
  test(`the next read is judged anew for ${title}`, () => assertNextCallRefused(read, ending));
  test(`the next execution is refused to ${title}`, () => assertNextCallRefused(execute, ending));
}

// A gateway takes no session.
for (const [title, ending] of Object.entries(OF_TOKENS)) {
  test(`the next gateway call is refused to ${title}`, () => assertNextCallRefused(callGateway, ending));
}

test("a token that is in steady use is refused from the moment that it expires", async () => {
  const shop = await newShop((await startEcho()).url);
  const expiresAt = new Date(Date.now() + 2000);
  const { token } = await shop.project.token({ role: "viewer", expiresAt });

  while (new Date() <= expiresAt) await read(bearer(token), shop);

  assert.equal((await read(bearer(token), shop)).status, 401);
});

test("a raised role counts on the next call too", async () => {
  const shop = await newShop((await startEcho()).url);
  const { token, membership } = await newMember(shop);
  await here.call("PUT", membership, { role: "viewer" });
  for (let count = 0; count < CALLS_BEFORE; count++) assert.equal((await execute(token, shop)).status, 403);

  await here.call("PUT", membership, { role: "runner" });

  assert.equal((await execute(token, shop)).status, 201);
});

/**
 * Each gives an open `stream`, and a way to `tell` it a text. `source` is what the shop's request leads to, and the
 * replica may have hung up on it by then.
 */
const STREAMS = {
  "a followed execution": async (credential, shop, source) => {
    const stream = await there.as(credential).follow(shop.requestId);
    const { session } = await source.accept();
    return { stream, tell: (text) => session.isConnected && session.push(text) };
  },

  "a gateway's stream": async (credential, shop, source) => {
    const opening = openGateway(credential, shop);
    const { session } = await source.accept();
    return { stream: new Following(await opening, []), tell: (text) => session.isConnected && session.push(text) };
  },

  "a stream of changes": async (credential, { project }) => {
    const stream = await there.as(credential).events("GET", `/workspaces/${project.workspaceId}/changes`);
    return { stream, tell: (name) => project.request({ name }) };
  },
};

async function assertStreamEnds(open, ending) {
  const source = await startEventSource();
  const shop = await newShop(source.url);
  const { credential, end } = await ending(shop);
  const { stream, tell } = await open(credential, shop, source);
  for (let count = 0; count < CALLS_BEFORE; count++) {
    await tell(`news ${count}`);
    assert.ok(await stream.reaches(`news ${count}`));
  }

  await end();
  await tell("later news");

  assert.equal(await stream.reaches("later news"), false);
}

async function assertRunStops(ending) {
  const calls = queue();
  const shop = await newShop(await listen((_request, response) => calls.put(response)));
  const { credential, end } = await ending(shop);
  const iterations = CALLS_BEFORE + 1;
  const { id } = await there.as(credential).call("POST", `/projects/${shop.project.id}/runs`, { iterations });
  for (let count = 1; count < CALLS_BEFORE; count++) (await calls.take()).end();
  const inFlight = await calls.take();

  await end();
  inFlight.end();
  calls.take().then((tooLate) => tooLate.end());

  const run = await there.call("GET", `/runs/${id}?waitMs=30000`);
  assert.deepEqual([run.reason, run.counts.executions], ["access_ended", CALLS_BEFORE]);
}

for (const title of ["a revoked token", "a disabled user's token", "a removed member"]) {
  for (const [kind, open] of Object.entries(STREAMS)) {
    test(`${kind} ends, and tells nothing more to ${title}`, () => assertStreamEnds(open, ENDINGS[title]));
  }
  test(`a run sends no further request for ${title}`, () => assertRunStops(ENDINGS[title]));
}

for (const title of ["a member who is now a viewer", "a member whose limits were narrowed"]) {
  const open = STREAMS["a followed execution"];
  test(`a followed execution ends, and tells nothing more to ${title}`, () => assertStreamEnds(open, ENDINGS[title]));
  test(`a run sends no further request for ${title}`, () => assertRunStops(ENDINGS[title]));
}

test("a gateway's stream is broken off when its token is revoked", async () => {
  const source = await startEventSource();
  const shop = await newShop(source.url);
  const { credential, end } = await ENDINGS["a revoked token"](shop);
  const opening = openGateway(credential, shop);
  const { response } = await source.accept();
  const targetIsLeft = once(response, "close");
  const reply = await opening;

  await end();

  await assert.rejects(reply.text());
  await targetIsLeft;
});
