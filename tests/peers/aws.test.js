// Signature Version 4 and Secrets Manager, against moto with its signature checks on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startHushpost } from "./support/hushpost.js";
import { startMoto } from "./support/peers.js";
import { referTo } from "./support/references.js";

const [hushpost, moto] = await Promise.all([startHushpost(), startMoto(8)]);
const REGION = "eu-west-1";
const WRONG_KEY = "fake-wrong-secret-key";
const element = (xml, name) => new RegExp(`<${name}>([^<]*)<`).exec(xml)[1];

/** One of the calls that moto takes without a signature. It finds the service in the credential's scope. */
async function setUp(service, body, headers) {
  const Authorization = `AWS4-HMAC-SHA256 Credential=fake/20000101/${REGION}/${service}/aws4_request`;
  const response = await fetch(moto.url, { method: "POST", headers: { Authorization, ...headers }, body });
  const text = await response.text();
  assert.ok(response.ok, text);
  return text;
}
const iam = (Action, fields) => setUp("iam", new URLSearchParams({ Action, Version: "2010-05-08", ...fields }));
const createSecret = (Name, content) =>
  setUp("secretsmanager", JSON.stringify({ Name, ...content }), {
    "X-Amz-Target": "secretsmanager.CreateSecret",
    "Content-Type": "application/x-amz-json-1.1",
  });
const policy = (statement) => JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] });

const PolicyDocument = policy({ Action: "*", Resource: "*" });
await iam("CreateUser", { UserName: "tester" });
await iam("PutUserPolicy", { UserName: "tester", PolicyName: "all", PolicyDocument });
const created = await iam("CreateAccessKey", { UserName: "tester" });
const keys = { accessKey: element(created, "AccessKeyId"), secretKey: element(created, "SecretAccessKey") };
await createSecret("app/plain", { SecretString: "fake-whole-secret" });
await createSecret("app/db", {
  SecretString: JSON.stringify({ password: "fake-db-password", other: "fake-db-neighbour" }),
});
await createSecret("rds!db-1", { SecretBinary: btoa('{"password": "fake-binary-password"}') });

const AssumeRolePolicyDocument = policy({ Action: "sts:AssumeRole", Principal: { AWS: "*" } });
const role = element(await iam("CreateRole", { RoleName: "shop", AssumeRolePolicyDocument }), "Arn");
await iam("PutRolePolicy", { RoleName: "shop", PolicyName: "all", PolicyDocument });

/** Sends requests that are signed with these keys. */
async function signer({ accessKey, secretKey }) {
  const project = await hushpost.project();
  await project.secret("secretKey", secretKey);
  const auth = { type: "awsSigV4", accessKey, secretKey: "{{secretKey}}", region: REGION };
  const send = (service, path, fields) => project.send({ url: moto.url + path, auth: { ...auth, service }, ...fields });
  const action = (service, fields) => {
    const rows = Object.entries(fields).map(([name, value]) => ({ name, value }));
    return send(service, "/", { method: "POST", body: { type: "form", fields: rows } });
  };
  return { project, send, action };
}

async function connected(ref, credentials = keys) {
  const project = await hushpost.project();
  await project.connect({ kind: "aws-sm", endpoint: moto.url, ...credentials });
  return { project, ...(await referTo(project, ref)) };
}

test("a signed form is accepted, and refused under a wrong key", async () => {
  const getUser = { Action: "GetUser", Version: "2010-05-08", UserName: "tester" };
  const right = await signer(keys);
  const accepted = await right.action("iam", getUser);
  assert.equal(accepted.status, 200, accepted.body);
  assert.equal(element(accepted.body, "UserName"), "tester");
  await right.project.assertNowhere(keys.secretKey);

  const refused = await (await signer({ ...keys, secretKey: WRONG_KEY })).action("iam", getUser);
  assert.deepEqual([refused.status, element(refused.body, "Code")], [403, "SignatureDoesNotMatch"]);
});

test("the signature covers an unsorted query and headers with runs of spaces", async () => {
  const { send } = await signer(keys);
  const headers = [{ name: "X-Note", value: "two  spaces" }];
  // moto takes the query for the body when there is none, so this has both.
  const body = { type: "form", fields: [{ name: "Action", value: "GetUser" }] };
  const response = await send("iam", "/?Version=2010-05-08&UserName=tester", { method: "POST", headers, body });
  assert.equal(response.status, 200, response.body);
});

test("an S3 object is written and read back, and refused under a wrong key", async () => {
  const { send } = await signer(keys);
  const put = (path, text) => send("s3", path, { method: "PUT", body: { type: "text", text } });
  const place = `<CreateBucketConfiguration><LocationConstraint>${REGION}</LocationConstraint></CreateBucketConfiguration>`;
  for (const response of [await put("/notes", place), await put("/notes/2024/menu.txt", "café ☕")]) {
    assert.equal(response.status, 200, response.body);
  }
  assert.equal((await send("s3", "/notes/2024/menu.txt")).body, "café ☕");
  const refused = await (await signer({ ...keys, secretKey: WRONG_KEY })).send("s3", "/notes/2024/menu.txt");
  assert.deepEqual([refused.status, element(refused.body, "Code")], [403, "SignatureDoesNotMatch"]);
});

test("a whole secret, and one key of a JSON secret, are sent, masked and never stored", async () => {
  await (await connected(`aws-sm://${REGION}/app/plain`)).assertSends("fake-whole-secret");
  const { project, assertSends } = await connected(`aws-sm://${REGION}/app/db#password`);
  await assertSends("fake-db-password");
  await project.assertNowhere("fake-db-neighbour", keys.secretKey);
});

test("a missing secret or key, another region and a wrong secret key block the request", async () => {
  await (await connected(`aws-sm://${REGION}/app/absent`)).assertUnavailable(/ResourceNotFoundException/);
  await (await connected("aws-sm://us-east-2/app/plain")).assertUnavailable(/ResourceNotFoundException/);
  await (await connected(`aws-sm://${REGION}/app/db#absent`)).assertUnavailable(/without the key `absent`/);
  const wrong = await connected(`aws-sm://${REGION}/app/plain`, { ...keys, secretKey: WRONG_KEY });
  await wrong.assertUnavailable(/answered 40[03]/);
});

test("a binary secret under a name that AWS manages is decoded", async () => {
  await (await connected(`aws-sm://${REGION}/rds!db-1#password`)).assertSends("fake-binary-password");
});

test("a loan reads with the server's own keys, or as a role that those assume", async () => {
  async function borrow(secretKey, terms) {
    const env = { AWS_ACCESS_KEY_ID: keys.accessKey, AWS_SECRET_ACCESS_KEY: secretKey, AWS_ENDPOINT_URL_STS: moto.url };
    const project = await (await startHushpost({ env })).project();
    const prefix = `aws-sm://${REGION}/app/`;
    await project.connect({ kind: "aws-sm", auth: "chain", endpoint: moto.url, prefix, ...terms });
    return { project, ...(await referTo(project, `${prefix}plain`)) };
  }

  for (const terms of [{}, { role }]) {
    const { project, assertSends } = await borrow(keys.secretKey, terms);
    await assertSends("fake-whole-secret");
    await project.assertNowhere(keys.accessKey, keys.secretKey);
  }
  await (await borrow(WRONG_KEY, { role })).assertUnavailable(/could not assume the loan's role/);
});

test("a store's test tells a right key from a wrong one", async () => {
  const tested = async (secretKey) =>
    (await hushpost.project()).testStore({ kind: "aws-sm", endpoint: moto.url, ...keys, secretKey });
  assert.equal((await tested(keys.secretKey)).ok, true);
  assert.equal((await tested(WRONG_KEY)).ok, false);
});

// Last, as it ends moto.
test("a store that is down blocks a request that worked before", async () => {
  const { assertSends, assertUnavailable } = await connected(`aws-sm://${REGION}/app/plain`);
  await assertSends("fake-whole-secret");
  await moto.stop();
  await assertUnavailable(/could not be asked/);
});
