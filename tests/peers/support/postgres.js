// A throwaway PostgreSQL, from the script that the Rust tests use.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after } from "node:test";

const SCRIPT = join(import.meta.dirname, "../../../.ci/with-postgres");
/** The database lasts until this command's input ends, which it also does if the tests are killed. */
const TELL_AND_WAIT = 'echo "$HUSHPOST_TEST_POSTGRES" && cat';

/** Gives the database's URL. */
export function startPostgres() {
  const script = spawn(SCRIPT, ["sh", "-c", TELL_AND_WAIT], { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(script, "close");
  after(async () => {
    script.stdin.end();
    await closed;
  });

  return new Promise((resolve, reject) => {
    script.stdout.once("data", (line) => resolve(String(line).trim()));
    closed.then(() => reject(new Error("PostgreSQL did not start.")), reject);
  });
}
