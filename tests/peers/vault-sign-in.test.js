// Signing in to a real Vault: AppRole, Kubernetes, TLS under a private authority, and a cluster's standby.

import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { startHushpost } from "./support/hushpost.js";
import { startVault, startVaultNode } from "./support/peers.js";
import { listen, newDirectory, waitFor } from "./support/process.js";
import { referTo } from "./support/references.js";
import { addAppRole, administrator } from "./support/vault.js";

const ROOT = "fake-vault-root-token";
const REFERENCE = "vault://secret/data/shop/app#password";
const VALUE = "fake-shop-password";

const directory = newDirectory();
const inDirectory = (name) => join(directory, name);
const vault = await startVault(ROOT, directory);
const hushpost = await startHushpost({
  flags: ["--ca-cert", inDirectory("vault-ca.pem"), "--kubernetes-token-file", inDirectory("pod-token")],
});
const administer = administrator(vault.url, ROOT, readFileSync(inDirectory("vault-ca.pem")));

await administer("POST", "secret/data/shop/app", { data: { password: VALUE } });
await administer("POST", "secret/data/billing/app", { data: { password: "fake-billing-password" } });
await administer("PUT", "sys/policies/acl/reader", { policy: 'path "secret/*" { capabilities = ["read"] }' });
await administer("POST", "sys/auth/approle", { type: "approle" });

async function connected(fields, ref = REFERENCE, server = hushpost) {
  const project = await server.project();
  await project.connect({ kind: "vault", url: vault.url, ...fields });
  return { project, ...(await referTo(project, ref)) };
}

/** Vault counts a secret ID's uses down, which tells how often it was signed in with. */
async function countedRole(name, settings) {
  const uses = 100;
  const fields = await addAppRole(administer, name, {
    token_policies: "reader",
    secret_id_num_uses: uses,
    ...settings,
  });
  async function signIns() {
    const lookup = `auth/approle/role/${name}/secret-id/lookup`;
    const { data } = await administer("POST", lookup, { secret_id: fields.secretId });
    return uses - data.secret_id_num_uses;
  }
  return { fields, signIns };
}

async function accessorsOf(roleName) {
  const { keys } = (await administer("GET", "auth/token/accessors?list=true")).data;
  const accessors = [];
  for (const accessor of keys) {
    // A token may expire between the list and this.
    const found = await administer("POST", "auth/token/lookup-accessor", { accessor }).catch(() => undefined);
    if (found?.data.meta?.role_name === roleName) accessors.push(accessor);
  }
  return accessors;
}

const sendTogether = (project, id) => Promise.all(Array.from({ length: 8 }, () => project.send(id)));

test("concurrent calls share one sign-in, and one more after its token is revoked", async () => {
  const { fields, signIns } = await countedRole("lasting");
  const { project, id, assertSends } = await connected(fields);
  await sendTogether(project, id);
  assert.equal(await signIns(), 1);

  const [accessor] = await accessorsOf("lasting");
  await administer("POST", "auth/token/revoke-accessor", { accessor });
  await sendTogether(project, id);

  await assertSends(VALUE);
  assert.equal(await signIns(), 2);
  await project.assertNowhere(fields.roleId, fields.secretId, "hvs.");
});

test("a token that has expired is replaced, once for concurrent calls", async () => {
  const { fields, signIns } = await countedRole("brief", { token_ttl: 3 });
  const { project, id, assertSends } = await connected(fields);
  await assertSends(VALUE);
  const before = await signIns();
  await administer("POST", "auth/approle/role/brief/token-ttl", { token_ttl: 3600 });
  await waitFor("the token to expire", async () => (await accessorsOf("brief")).length === 0);

  await sendTogether(project, id);

  assert.equal(await signIns(), before + 1);
});

test("a token with few uses is replaced when they are spent", async () => {
  const { fields, signIns } = await countedRole("spent", { token_num_uses: 2 });
  const { project, id } = await connected(fields);

  await sendTogether(project, id);

  assert.equal(await signIns(), 4);
});

test("a wrong secret ID gets Vault's reason, and a denied path no second sign-in", async () => {
  const { fields, signIns } = await countedRole("idle", { token_policies: "default" });
  const denied = await connected(fields);
  await denied.assertUnavailable(/403.*permission denied/);
  await denied.assertUnavailable(/403.*permission denied/);
  assert.equal(await signIns(), 1);

  const wrong = await connected({ ...fields, secretId: "fake-wrong-secret-id" });
  await wrong.assertUnavailable(/refused the sign-in with 400: invalid role or secret ID/);
});

test("a server that lacks the authority refuses Vault's certificate", async () => {
  const { assertUnavailable } = await connected({ token: ROOT }, REFERENCE, await startHushpost());
  await assertUnavailable(/TLS failed/);
});

test("a redirect within TLS takes the credential to another host, and one out of TLS is refused", async (context) => {
  const { fields } = await countedRole("redirected");
  const identity = {
    cert: readFileSync(inDirectory("vault-cert.pem")),
    key: readFileSync(inDirectory("vault-key.pem")),
  };
  let target = vault.url;
  const front = https.createServer(identity, (request, response) =>
    response.writeHead(307, { Location: target + request.url }).end(),
  );
  await once(front.listen(0, "127.0.0.1"), "listening");
  context.after(() => front.close().closeAllConnections());
  const { assertSends, assertUnavailable } = await connected({
    ...fields,
    url: `https://localhost:${front.address().port}`,
  });
  await assertSends(VALUE);

  const plain = await listen(() => assert.fail("The credential left TLS."));
  target = plain.replace("127.0.0.1", "localhost");
  await assertUnavailable(/out of TLS/);
});

/** As Kubernetes gives one to a pod. Vault leaves judging it to the cluster. */
function serviceAccountToken(name) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const now = Math.floor(Date.now() / 1000);
  const claims = {
    sub: `system:serviceaccount:tools:${name}`,
    aud: ["vault"],
    iat: now,
    nbf: now,
    exp: now + 3600,
    "kubernetes.io": { namespace: "tools", serviceaccount: { name, uid: `fake-uid-of-${name}` } },
  };
  const signed = `${encode({ alg: "RS256" })}.${encode(claims)}`;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
}

test("a loan signs in with the server's Kubernetes token, and reads only below its prefix", async () => {
  const podToken = serviceAccountToken("hushpost");
  const cluster = await listen(async (request, response) => {
    const { spec } = await json(request);
    const user = { username: "system:serviceaccount:tools:hushpost", uid: "fake-uid-of-hushpost" };
    const status = { authenticated: spec.token === podToken, user, audiences: ["vault"] };
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ apiVersion: "authentication.k8s.io/v1", kind: "TokenReview", status }));
  });
  await administer("POST", "sys/auth/cluster", { type: "kubernetes" });
  await administer("POST", "auth/cluster/config", { kubernetes_host: cluster, disable_local_ca_jwt: true });
  await administer("POST", "auth/cluster/role/shop", {
    bound_service_account_names: "hushpost",
    bound_service_account_namespaces: "tools",
    audience: "vault",
    token_policies: "reader",
  });
  const loan = { auth: "kubernetes", mount: "cluster", role: "shop", prefix: "vault://secret/data/shop/" };

  writeFileSync(inDirectory("pod-token"), serviceAccountToken("hushpost"));
  const inside = await connected(loan);
  await inside.assertUnavailable(/refused the sign-in with 403: permission denied/);

  writeFileSync(inDirectory("pod-token"), podToken);
  await inside.assertSends(VALUE);
  await inside.project.assertNowhere(podToken, "hvs.");
  await (await connected(loan, "vault://secret/data/billing/app#password")).assertUnavailable(/outside the prefix/);
});

test("a standby's redirect is followed, for the sign-in and for the secret", async () => {
  const [active, standby] = [await startVaultNode(), await startVaultNode()];
  const hasStatus = (node, status) => async () => (await fetch(`${node.url}/v1/sys/health`)).status === status;
  const shares = { secret_shares: 1, secret_threshold: 1 };
  const { keys, root_token: token } = await administrator(active.url, "")("PUT", "sys/init", shares);
  const onActive = administrator(active.url, token);
  const onStandby = administrator(standby.url, token);
  await onActive("PUT", "sys/unseal", { key: keys[0] });
  await waitFor("the active node", hasStatus(active, 200));
  await onStandby("POST", "sys/storage/raft/join", { leader_api_addr: active.url });
  await onStandby("PUT", "sys/unseal", { key: keys[0] });
  await waitFor("the standby", hasStatus(standby, 429));
  await waitFor("the standby to know its leader", async () => (await onStandby("GET", "sys/leader")).leader_address);

  await onActive("POST", "sys/mounts/kv", { type: "kv" });
  await onActive("POST", "kv/app", { password: VALUE });
  await onActive("PUT", "sys/policies/acl/reader", { policy: 'path "kv/*" { capabilities = ["read"] }' });
  await onActive("POST", "sys/auth/approle", { type: "approle" });
  const fields = await addAppRole(onActive, "shop", { token_policies: "reader" });

  // A standby on integrated storage passes a call on by itself, unless this header has it redirect.
  const statuses = [];
  const url = await listen((request, response) => {
    const headers = { ...request.headers, "X-Vault-No-Request-Forwarding": "true" };
    const onward = http.request(standby.url + request.url, { method: request.method, headers }, (answer) => {
      statuses.push(answer.statusCode);
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(onward);
  });

  await (await connected({ ...fields, url }, "vault://kv/app#password")).assertSends(VALUE);
  assert.deepEqual(statuses, [307, 307]);
});
