// The peers that `tests/peers/install` provides.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { freePort, newDirectory, start } from "./process.js";

const home = resolve(process.env.HUSHPOST_PEERS ?? join(import.meta.dirname, "../../../target/peers"));
const FLASK_READY = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/;

function installed(path) {
  assert.ok(existsSync(join(home, path)), `${join(home, path)} is missing. Run tests/peers/install.`);
  return join(home, path);
}

export const startHttpbin = () =>
  start(installed("python/bin/python"), ["-m", "httpbin.core", "--host", "127.0.0.1", "--port", "0"], {
    ready: FLASK_READY,
  });

/** moto checks the signature of every call after the first `unsignedCalls`. */
export const startMoto = (unsignedCalls) =>
  start(installed("python/bin/python"), ["-m", "moto.server", "--host", "127.0.0.1", "--port", "0"], {
    env: { INITIAL_NO_AUTH_ACTION_COUNT: String(unsignedCalls), AWS_EC2_METADATA_DISABLED: "true" },
    ready: FLASK_READY,
  });

/** With these settings MinIO looks for no update, reports to no one and serves no console. */
export async function startMinio({ accessKey, secretKey }) {
  const quiet = { MINIO_UPDATE: "off", MINIO_CALLHOME_ENABLE: "off", MINIO_BROWSER: "off" };
  return start(installed("minio/bin/minio"), ["server", "--address", `127.0.0.1:${await freePort()}`, newDirectory()], {
    env: { MINIO_ROOT_USER: accessKey, MINIO_ROOT_PASSWORD: secretKey, ...quiet },
    ready: /API: (http:\/\/127\.0\.0\.1:\d+)\s/,
  });
}

/** Vault does not report a port that the system chose, and takes the next one too. */
async function freePortPair() {
  for (;;) {
    const first = createServer().listen(0, "127.0.0.1");
    await once(first, "listening");
    const { port } = first.address();
    const second = createServer().listen(port + 1, "127.0.0.1");
    const free = await once(second, "listening").catch(() => false);
    await Promise.all([first, second].map((server) => new Promise((closed) => server.close(closed))));
    if (free) return port;
  }
}

export const vaultProgram = () => installed("vault/bin/vault");

/** With `tlsDirectory` it serves TLS, and writes its authority, certificate and key there. */
export async function startVault(rootToken, tlsDirectory) {
  const flags = ["-dev", "-dev-no-store-token", `-dev-listen-address=127.0.0.1:${await freePortPair()}`];
  if (tlsDirectory) flags.push("-dev-tls", `-dev-tls-cert-dir=${tlsDirectory}`);
  return start(vaultProgram(), ["server", ...flags], {
    env: { VAULT_DEV_ROOT_TOKEN_ID: rootToken },
    ready: /VAULT_ADDR='(https?:[^']+)'/,
  });
}

/** One node of a cluster on integrated storage. It is sealed, and has joined no other. */
export async function startVaultNode() {
  const port = await freePortPair();
  const directory = newDirectory();
  const settings = {
    api_addr: `http://127.0.0.1:${port}`,
    cluster_addr: `https://127.0.0.1:${port + 1}`,
    disable_mlock: true,
    storage: { raft: { path: directory, performance_multiplier: 1 } },
    listener: { tcp: { address: `127.0.0.1:${port}`, tls_disable: true } },
  };
  const file = join(directory, "settings.json");
  writeFileSync(file, JSON.stringify(settings));
  return start(vaultProgram(), ["server", `-config=${file}`], {
    ready: /Api Address: (\S+)\s[^]*Vault server started/,
  });
}
