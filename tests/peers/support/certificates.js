// Certificates, as `openssl req -x509` makes them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newDirectory, run } from "./process.js";

async function openssl(...args) {
  const { status, output } = await run("openssl", args);
  assert.equal(status, 0, output);
  return output;
}

async function newCertificate(name, ...flags) {
  const directory = newDirectory();
  const file = join(directory, "certificate.pem");
  const keyFile = join(directory, "key.pem");
  const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-keyout", keyFile];
  await openssl("req", "-x509", "-subj", `/CN=${name}`, "-out", file, ...newKey, ...flags);
  return { file, keyFile, pem: readFileSync(file, "utf8"), key: readFileSync(keyFile, "utf8") };
}

/** With no `-CA` among the flags, a certificate signs itself. */
export const selfSigned = newCertificate;

/** X.509 version 1 has no extensions. From OpenSSL 3.2 on, it must also be asked for. */
export async function selfSignedVersion1(name) {
  const mustAsk = (await openssl("req", "-help")).includes("-x509v1");
  const certificate = await selfSigned(name, "-config", "/dev/null", ...(mustAsk ? ["-x509v1"] : []));
  assert.match(await openssl("x509", "-in", certificate.file, "-noout", "-text"), /Version: 1 /);
  return certificate;
}

/** An authority of the test's own. `issue` gives a server's certificate for these names. */
export async function newAuthority(name) {
  const authority = await selfSigned(name);
  const issue = (...names) =>
    newCertificate(
      names[0],
      ...["-CA", authority.file, "-CAkey", authority.keyFile],
      ...["-addext", "basicConstraints=critical,CA:FALSE"],
      ...["-addext", `subjectAltName=${names.map((name) => `DNS:${name}`)}`],
    );
  return { file: authority.file, pem: authority.pem, issue };
}
