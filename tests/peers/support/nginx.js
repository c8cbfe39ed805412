// The system's nginx, with a configuration of the test's own.

import { writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { newDirectory, start } from "./process.js";

/** `http` is the content of the `http` block. */
export function startNginx(http) {
  const home = newDirectory();
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path temp;`);
  const configuration = `
    daemon off;
    user ${userInfo().username};
    pid nginx.pid;
    error_log stderr notice;
    # Without this, a reload would leave open connections with the old worker for good.
    worker_shutdown_timeout 100ms;
    events {}
    http {
      access_log off;
      ${temporaryPaths.join("\n")}
      ${http}
    }`;
  writeFileSync(join(home, "nginx.conf"), configuration);

  return start("nginx", ["-p", home, "-c", "nginx.conf", "-e", "stderr"], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    ready: /start worker process \d+/,
    // SIGKILL would leave the worker behind.
    stopSignal: "SIGTERM",
  });
}
