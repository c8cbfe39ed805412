// Sends a variable that refers to a secret store to an echo, and checks what arrives.

import assert from "node:assert/strict";
import { MASK } from "./hushpost.js";
import { startEcho } from "./process.js";

/** A saved request that carries the reference's value in a header. */
export async function referTo(project, ref) {
  const echo = await startEcho();
  await project.variable("key", { ref, secret: true });
  const id = await project.request({ url: echo.url, headers: [{ name: "X-Key", value: "{{key}}" }] });
  return {
    id,

    async assertSends(value) {
      const response = await project.send(id);
      assert.equal(echo.received.at(-1)["x-key"], value);
      assert.equal(response.json()["x-key"], MASK);
      await project.assertNowhere(value);
    },

    async assertUnavailable(cause) {
      const before = echo.received.length;
      const { outcome, error, response } = await project.execute(id);
      assert.deepEqual([outcome, error?.code, response], ["blocked", "secret_unavailable", null]);
      assert.deepEqual(error.names, ["key"]);
      assert.match(error.message, cause);
      assert.equal(echo.received.length, before);
    },
  };
}
