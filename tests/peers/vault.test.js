// References to secrets in a real Vault, in dev mode.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startHushpost } from "./support/hushpost.js";
import { startVault } from "./support/peers.js";
import { referTo } from "./support/references.js";
import { administrator } from "./support/vault.js";

const ROOT = "fake-vault-root-token";
const [hushpost, vault] = await Promise.all([startHushpost(), startVault(ROOT)]);

const administer = administrator(vault.url, ROOT);

async function connected(ref, token = ROOT) {
  const project = await hushpost.project();
  await project.connect({ kind: "vault", url: vault.url, token });
  return { project, ...(await referTo(project, ref)) };
}

await administer("POST", "sys/mounts/old", { type: "kv", options: { version: "1" } });
await administer("POST", "old/app", { password: "fake-kv1-password" });
await administer("POST", "secret/data/app", { data: { password: "fake-kv2-password", other: "fake-kv2-neighbour" } });

test("a KV 1 value is sent, masked and never stored", async () => {
  await (await connected("vault://old/app#password")).assertSends("fake-kv1-password");
});

test("a KV 2 value is sent, and neither its neighbours nor the token are stored", async () => {
  const { project, assertSends } = await connected("vault://secret/data/app#password");
  await assertSends("fake-kv2-password");
  await project.assertNowhere("fake-kv2-neighbour", ROOT);
});

test("a rotated value is used at once, a pinned version stays, and a deleted one blocks", async () => {
  await administer("POST", "secret/data/rotating", { data: { key: "fake-first-version" } });
  const newest = await connected("vault://secret/data/rotating#key");
  const pinned = await connected("vault://secret/data/rotating?version=1#key");
  await newest.assertSends("fake-first-version");
  await administer("POST", "secret/data/rotating", { data: { key: "fake-second-version" } });
  await newest.assertSends("fake-second-version");
  await pinned.assertSends("fake-first-version");
  await administer("DELETE", "secret/data/rotating");
  await newest.assertUnavailable(/404: version 2 was deleted at 2/);
  await administer("POST", "secret/destroy/rotating", { versions: [1] });
  await pinned.assertUnavailable(/404: version 1 was destroyed/);
});

test("a path of KV 1 on a mount of KV 2 gets Vault's own explanation", async () => {
  await (await connected("vault://secret/app#password")).assertUnavailable(/Invalid path for a versioned K\/V/);
});

test("any name that Vault allows can be referred to", async () => {
  const spellings = {
    "my app/clé (old)!": "my app/clé (old)!",
    "100%,a&b;c\\d": "100%,a&b;c\\d",
    "a#b?c %20": "a%23b%3Fc%20%2520",
  };
  for (const [index, [name, spelling]] of Object.entries(spellings).entries()) {
    const path = name.split("/").map(encodeURIComponent).join("/");
    await administer("POST", `secret/data/${path}`, { data: { "a key": `fake-named-${index}` } });
    await (await connected(`vault://secret/data/${spelling}#a key`)).assertSends(`fake-named-${index}`);
  }
});

test("no reference reads the store's own token", async () => {
  await (await connected("vault://auth/token/lookup-self#id")).assertUnavailable(/the store's own token/);
});

test("a missing key or path blocks the request", async () => {
  await (await connected("vault://secret/data/app#absent")).assertUnavailable(/without the key `absent`/);
  await (await connected("vault://secret/data/absent#password")).assertUnavailable(/404/);
});

test("a token reads only what its policy allows, and nothing once revoked", async () => {
  await administer("PUT", "sys/policies/acl/reader", { policy: 'path "old/app" { capabilities = ["read"] }' });
  const token = (await administer("POST", "auth/token/create", { policies: ["reader"] })).auth.client_token;
  await (await connected("vault://secret/data/app#password", token)).assertUnavailable(/403.*permission denied/);
  const allowed = await connected("vault://old/app#password", token);
  await allowed.assertSends("fake-kv1-password");
  await administer("POST", "auth/token/revoke", { token });
  await allowed.assertUnavailable(/403.*permission denied/);
  await allowed.project.assertNowhere(token);
});

test("a store's test tells a token with no access to secrets from a wrong one", async () => {
  const tested = async (token) => (await hushpost.project()).testStore({ kind: "vault", url: vault.url, token });
  const { auth } = await administer("POST", "auth/token/create", { policies: ["default"] });
  assert.equal((await tested(auth.client_token)).ok, true);
  assert.match((await tested("fake-wrong-token")).message, /403.*permission denied/);
});

// Last, as it ends Vault.
test("a Vault that is sealed or down blocks a request that worked before", async () => {
  const { assertSends, assertUnavailable } = await connected("vault://old/app#password");
  await assertSends("fake-kv1-password");
  await administer("PUT", "sys/seal");
  await assertUnavailable(/503.*sealed/);
  await vault.stop();
  await assertUnavailable(/Vault could not be asked/);
});
