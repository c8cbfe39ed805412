import { createHmac } from "node:crypto";
import { concealCredentials, TYPE_AGAIN } from "../src/drafts/credentials";
import { checkScreenAtBothWidths, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const KEY = "fake-signing-key-31c8";

test("an HMAC is set up in the Auth tab, and its typed key becomes a secret", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Orders", { url: "{{baseUrl}}/orders" }), "auth");
  await page.getByRole("combobox", { name: "Auth type" }).selectOption("HMAC signature");
  await app.fill("Signing key", KEY);
  await app.fill("Message", "{{$request.method}} {{$request.path}}");
  await page.getByRole("combobox", { name: "Algorithm" }).selectOption("SHA-512");
  await page.getByRole("combobox", { name: "Encoding" }).selectOption("Base64");
  await app.fill("Header", "X-Shop-Signature");
  await app.fill("Prefix", "v1=");
  await app.save();

  await expect(app.field("Signing key")).toHaveText("{{authSigningKey}}");
  await expect(app.name("$request.path")).toHaveAttribute("data-state", "requestPart");
  await expect(app.outlook()).toHaveAttribute("aria-busy", "false");
  await app.send();

  const signature = createHmac("sha512", KEY).update("GET /orders").digest("base64");
  expect(mock.received[0]?.headers["x-shop-signature"]).toBe(`v1=${signature}`);
  await expect(app.region("Result")).toContainText("v1=********");
  await checkScreenOnTheWay(page, "auth-hmac");
});

test("a JWT is set up in the Auth tab, and claims that are no JSON are named", async ({
  app,
  api,
  page,
  shop,
  mock,
}) => {
  await api.define(shop.project, "key", KEY, { secret: true, hosts: [mock.url] });
  await app.open(await shop.addRequest("Orders"), "auth");
  await page.getByRole("combobox", { name: "Auth type" }).selectOption("JWT");
  await app.fill("Signing key", "{{key}}");
  await app.fill("Key ID", "k1");
  await app.fill("Expires in (seconds)", "90");

  await app.fill("Claims", "sub: shop");
  await expect(app.region("Result")).toContainText("The JWT's claims are not a JSON object");
  await app.fill("Claims", '{"sub": "shop"}');
  await expect(app.outlook()).toContainText("Ready");
  await expect(app.outlook()).toHaveAttribute("aria-busy", "false");
  await app.send();

  const token = String(mock.received[0]?.headers.authorization).replace("Bearer ", "");
  const [header = "", claims = "", signature] = token.split(".");
  const decode = (part: string) => JSON.parse(Buffer.from(part, "base64url").toString()) as Record<string, number>;
  expect(signature).toBe(createHmac("sha256", KEY).update(`${header}.${claims}`).digest("base64url"));
  expect(decode(header)).toEqual({ alg: "HS256", typ: "JWT", kid: "k1" });
  const issuedAt = Number(decode(claims).iat);
  expect(decode(claims)).toEqual({ sub: "shop", iat: issuedAt, exp: issuedAt + 90 });
  await checkScreenOnTheWay(page, "auth-jwt");
});

test("a stored draft keeps how a request is signed, and not the key", () => {
  const hmac = { type: "hmac", algorithm: "sha1", message: "v0:{{$request.body}}", encoding: "hex", header: "X-Sig" };
  const jwt = { type: "jwt", algorithm: "RS256", claims: '{"sub": "shop"}', expiresIn: 60, keyId: "k1" };

  for (const auth of [{ ...hmac, prefix: "v0=" }, jwt]) {
    const { fields } = concealCredentials({ auth: { ...auth, key: KEY } }, {});
    expect(fields.auth).toEqual({ ...auth, key: TYPE_AGAIN });
  }
});

test("OAuth 1 is set up in the Auth tab, and its typed secrets are moved", async ({ app, api, page, shop, mock }) => {
  const request = await shop.addRequest("Orders");
  await app.open(request, "auth");
  await page.getByRole("combobox", { name: "Auth type" }).selectOption("OAuth 1");
  const method = page.getByRole("combobox", { name: "Signature method" });
  await method.selectOption("RSA-SHA256");
  await expect(app.field("Private key, in PEM")).toBeVisible();
  await method.selectOption("HMAC-SHA256");
  await app.fill("Consumer key", "shop");
  await app.fill("Consumer secret", KEY);
  await app.fill("Token", "fake-token");
  await app.fill("Token secret", "fake-token-secret");
  await page.getByText("More parameters").press("Enter");
  await app.fill("Timestamp", "1700000000");
  await app.fill("Nonce", "n1");
  await expect.poll(() => app.storage()).toContain("1700000000");
  expect(await app.storage()).not.toMatch(/fake-(token|signing)/);
  await app.save();
  expect(JSON.stringify(await api.get(`/requests/${request.id}`))).not.toContain("fake-");
  await checkScreenAtBothWidths(page, "auth-oauth1");
  await app.send();

  const parameters =
    "oauth_consumer_key=shop&oauth_nonce=n1&oauth_signature_method=HMAC-SHA256&" +
    "oauth_timestamp=1700000000&oauth_token=fake-token&oauth_version=1.0";
  const signed = ["GET", `${mock.url}/orders`, parameters].map(encodeURIComponent).join("&");
  const signature = createHmac("sha256", `${KEY}&fake-token-secret`).update(signed).digest("base64");
  expect(mock.received[0]?.headers.authorization).toContain(`oauth_signature="${encodeURIComponent(signature)}"`);
});
