// What a page tells its reader to do outside the shell. `<!-- test: NAME -->` does it before the next block.

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { hushpostBehind } from "../hushpost.js";
import { startMoto, startVault, vaultProgram } from "../peers.js";

export const STEPS = {
  /** Opens the sign-in link that the server printed, and approves what is pending. */
  async approve({ server }) {
    const [, link] = /#(hp_\S+)/.exec(server.output());
    const hushpost = hushpostBehind(server.url);
    const person = hushpost.as(await hushpost.signIn({ link }));

    for (const workspace of (await person.call("GET", "/workspaces")).items) {
      const pending = await person.call("GET", `/workspaces/${workspace.id}/approvals?status=pending`);
      for (const { id } of pending.items) await person.call("POST", `/approvals/${id}/approve`);
    }
  },

  /** Starts Vault in dev mode, and points its command at it. */
  async vault({ standIn, terminal }) {
    const token = "fake-root-token";
    const vault = await startVault(token);
    standIn("127.0.0.1:8200", vault);
    await terminal.type(`export VAULT_ADDR=${vault.url} VAULT_TOKEN=${token} PATH=$PATH:${dirname(vaultProgram())}`);
  },

  /** Starts a stand-in for AWS, which holds one secret. */
  async aws({ standIn }) {
    const moto = await startMoto(Infinity);
    standIn("127.0.0.1:5000", moto);

    const response = await fetch(moto.url, {
      method: "POST",
      headers: {
        Authorization: "AWS4-HMAC-SHA256 Credential=fake/20000101/eu-west-1/secretsmanager/aws4_request",
        "X-Amz-Target": "secretsmanager.CreateSecret",
        "Content-Type": "application/x-amz-json-1.1",
      },
      body: JSON.stringify({ Name: "billing/db", SecretString: JSON.stringify({ password: "fake-aws-password" }) }),
    });
    assert.ok(response.ok, await response.text());
  },
};
