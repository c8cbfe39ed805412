// Sets a Vault up through its API.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

/** Gives a function that calls Vault with this token, and expects success. `ca` is for a Vault with TLS. */
export function administrator(url, token, ca) {
  return async (method, path, body) => {
    const request = (ca ? https : http).request(`${url}/v1/${path}`, {
      method,
      ca,
      headers: { "X-Vault-Token": token },
    });
    const [response] = await once(request.end(JSON.stringify(body)), "response");
    const answer = await text(response);
    assert.ok(response.statusCode < 300, answer);
    return answer && JSON.parse(answer);
  };
}

/** Makes a role under `auth/approle`, and gives the fields that sign in as it. */
export async function addAppRole(administer, name, settings) {
  const role = `auth/approle/role/${name}`;
  await administer("POST", role, settings);
  const roleId = (await administer("GET", `${role}/role-id`)).data.role_id;
  const secretId = (await administer("POST", `${role}/secret-id`, {})).data.secret_id;
  return { roleId, secretId };
}
