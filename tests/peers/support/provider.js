// An OpenID provider, an API that accepts its tokens, and a person at its pages.

import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import Provider from "oidc-provider";
import { listen } from "./process.js";

/** With characters that RFC 6749 has a client encode before it builds the Basic header. */
export const CLIENT_SECRET = "fake-client-secret+/:%20 &=";
/** Never called: the tests read the redirect instead of following it. */
export const REDIRECT_URI = "http://127.0.0.1/callback";

const client = (id, method) => ({
  client_id: id,
  client_secret: method === "none" ? undefined : CLIENT_SECRET,
  token_endpoint_auth_method: method,
  grant_types: ["authorization_code", "refresh_token", ...(method === "none" ? [] : ["client_credentials"])],
  redirect_uris: [REDIRECT_URI],
});

export async function startProvider() {
  const url = await listen((request, response) => provider.callback()(request, response));
  const provider = new Provider(url, {
    clients: [client("basic", "client_secret_basic"), client("body", "client_secret_post"), client("public", "none")],
    scopes: ["openid", "offline_access", "orders"],
    features: { clientCredentials: { enabled: true } },
    pkce: { required: () => true },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["fake-cookie-key"] },
    ttl: Object.fromEntries(
      ["AccessToken", "ClientCredentials", "Grant", "IdToken", "Interaction", "RefreshToken", "Session"].map((kind) => [
        kind,
        3600,
      ]),
    ),
  });

  /** Each answer of the token endpoint that issued something. */
  const issued = [];
  provider.on("grant.success", ({ oidc, body }) => issued.push({ grant: oidc.params.grant_type, ...body }));

  const find = async (token) => (await provider.AccessToken.find(token)) ?? provider.ClientCredentials.find(token);
  const api = await listen(async (request, response) => {
    const token = request.headers.authorization?.replace("Bearer ", "");
    const found = token && (await find(token));
    if (!found) return response.writeHead(401).end();
    response.end(JSON.stringify({ client: found.clientId, account: found.accountId, scope: found.scope, token }));
  });
  return { url, api, issued, revoke: async (token) => (await find(token)).destroy() };
}

/** Signs in and consents. Gives the parameters that the provider sends the browser back with. */
export async function consent(page, login) {
  const cookies = new Map();
  let body;
  for (let hops = 0; !page.startsWith(REDIRECT_URI); hops++) {
    assert.ok(hops < 20, "the provider's pages do not end");
    const headers = { Cookie: [...cookies.values()].join("; ") };
    const response = await fetch(page, { method: body ? "POST" : "GET", headers, body, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    const [html, location] = [await response.text(), response.headers.get("Location")];
    const prompt = /name="prompt" value="(\w+)"/.exec(html)?.[1];
    assert.ok(location ?? prompt, html);
    page = new URL(location ?? page, page).href;
    body = location ? undefined : new URLSearchParams({ prompt, login, password: "fake-password" });
  }
  return Object.fromEntries(new URL(page).searchParams);
}
