// OAuth 2 against oidc-provider, which requires PKCE and rotates refresh tokens.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { MASK, startHushpost } from "./support/hushpost.js";
import { CLIENT_SECRET, consent, REDIRECT_URI, startProvider } from "./support/provider.js";

const [hushpost, provider] = await Promise.all([startHushpost(), startProvider()]);
const { issued } = provider;
const grants = () => issued.map(({ grant }) => grant);
const tokens = () => issued.flatMap((it) => [it.access_token, it.refresh_token, it.id_token]).filter(Boolean);
beforeEach(() => void (issued.length = 0));

async function saved(fields, clientSecret = CLIENT_SECRET) {
  const project = await hushpost.project();
  await project.secret("clientSecret", clientSecret);
  const endpoints = { tokenUrl: `${provider.url}/token`, authUrl: `${provider.url}/auth` };
  const auth = { type: "oauth2", ...endpoints, clientId: "basic", clientSecret: "{{clientSecret}}", ...fields };
  return { project, id: await project.request({ url: provider.api, auth }) };
}

const codeGrant = (fields) => saved({ grant: "authorizationCode", scope: "openid orders", ...fields });

async function visit(id) {
  const { url } = await hushpost.call("POST", `/requests/${id}/authorization-url`, { redirectUri: REDIRECT_URI });
  const { state, code, error_description } = await consent(url, "tester");
  assert.ok(code, error_description);
  return { state, code };
}

const authorize = async (id) => hushpost.call("POST", `/requests/${id}/authorization`, await visit(id));

/** The API refuses the newest token, and so hushpost learns that it needs another. */
async function revokeAccess(project, id) {
  await provider.revoke(issued.at(-1).access_token);
  assert.equal((await project.send(id)).status, 401);
}

for (const clientAuth of ["basic", "body"]) {
  test(`client credentials (${clientAuth}) get one token for several sends, and it is never shown`, async () => {
    const { project, id } = await saved({
      grant: "clientCredentials",
      clientId: clientAuth,
      clientAuth,
      scope: "orders",
    });
    const responses = [...(await Promise.all([project.send(id), project.send(id)])), await project.send(id)];
    for (const response of responses) {
      assert.deepEqual(response.json(), { client: clientAuth, scope: "orders", token: MASK });
    }
    assert.deepEqual(grants(), ["client_credentials"]);
    await project.assertNowhere(CLIENT_SECRET, ...tokens());
  });
}

test("a wrong client secret fails with the provider's reason", async () => {
  const { project, id } = await saved({ grant: "clientCredentials" }, "fake-wrong-secret");
  const { outcome, error } = await project.execute(id);
  assert.deepEqual([outcome, error.code], ["failed", "auth"]);
  assert.match(error.message, /401 \(invalid_client/);
});

for (const client of [{ clientId: "basic" }, { clientId: "public", clientSecret: "" }]) {
  test(`the code grant with PKCE acts for the person who consented (${client.clientId} client)`, async () => {
    const { project, id } = await codeGrant(client);
    assert.equal((await project.execute(id)).error.code, "auth");
    await authorize(id);
    const expected = { client: client.clientId, account: "tester", scope: "openid orders", token: MASK };
    assert.deepEqual((await project.send(id)).json(), expected);
    assert.deepEqual(grants(), ["authorization_code"]);
    await project.assertNowhere(...tokens());
  });
}

test("a code is refused with the verifier of another visit", async () => {
  const { id } = await codeGrant();
  const [{ code }, { state }] = [await visit(id), await visit(id)];
  const { status, json } = await hushpost.attempt("POST", `/requests/${id}/authorization`, { state, code });
  assert.equal(status, 400);
  assert.match(json.detail, /invalid_grant/);
  assert.deepEqual(grants(), []);
});

// The provider revokes the whole grant if a rotated refresh token is used again.
test("a refused token is refreshed once however many sends wait, with the newest refresh token", async () => {
  const { project, id } = await codeGrant();
  await authorize(id);
  for (let round = 0; round < 2; round++) {
    await revokeAccess(project, id);
    const responses = await Promise.all(Array.from({ length: 4 }, () => project.send(id)));
    for (const response of responses) assert.equal(response.json().account, "tester");
  }
  assert.deepEqual(grants(), ["authorization_code", "refresh_token", "refresh_token"]);
  await project.assertNowhere(...tokens());
});
