import { execFileSync } from "node:child_process";
import { createHash, X509Certificate } from "node:crypto";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listenOnLoopback, stopAtOnce } from "./loopback";

async function selfSignedCertificate() {
  const folder = await mkdtemp(join(tmpdir(), "hushpost-tls-"));
  const flags = [
    "req -x509 -days 30 -nodes",
    "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1",
    "-subj /CN=shop.test -addext subjectAltName=DNS:shop.test,DNS:localhost",
    "-keyout key.pem -out cert.pem",
  ];
  execFileSync("openssl", flags.join(" ").split(" "), { cwd: folder, stdio: "pipe" });

  const key = await readFile(join(folder, "key.pem"));
  const cert = await readFile(join(folder, "cert.pem"));
  await rm(folder, { recursive: true });
  return { key, cert };
}

/** An https API on loopback whose certificate, for `shop.test` and `localhost`, is signed by itself. */
export async function startTlsMock() {
  const credentials = await selfSignedCertificate();
  const server = createServer(credentials, (_request, response) => response.end("ok"));

  return {
    port: await listenOnLoopback(server),
    sha256: createHash("sha256").update(new X509Certificate(credentials.cert).raw).digest("hex"),
    stop: () => stopAtOnce(server),
  };
}

export type TlsMock = Awaited<ReturnType<typeof startTlsMock>>;
