import type { App } from "./support/app";
import type { Mock } from "./support/mock";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const CLIENT = { type: "oauth2", clientId: "shop", tokenUrl: "{{baseUrl}}/token" };
const BY_ITSELF = { ...CLIENT, grant: "clientCredentials" };
const BY_CONSENT = { ...CLIENT, grant: "authorizationCode", authUrl: "{{baseUrl}}/authorize" };

const tokenStatus = (app: App) => app.page.getByRole("status", { name: "Your token" });

/** Makes the mock a provider that consents at once, and issues tokens with these fields. */
function provide(mock: Mock, fields: object) {
  mock.reply("/token", "application/json", JSON.stringify({ access_token: "fake-issued-token", ...fields }));
  mock.on("/authorize", (response, { url }) => {
    const asked = new URL(url ?? "", mock.url).searchParams;
    const answer = new URLSearchParams({ code: "fake-code", state: asked.get("state") ?? "" });
    response.writeHead(302, { Location: `${asked.get("redirect_uri")}?${answer}` }).end();
  });
}

test("a token that a send fetched is shown for its environment, until it is forgotten", async ({
  app,
  page,
  shop,
  mock,
}) => {
  provide(mock, { expires_in: 3600 });
  await app.open(await shop.addRequest("Orders", { auth: BY_ITSELF }), "auth");
  await expect(tokenStatus(app)).toHaveText("No token A send fetches a token when it needs one.");

  await app.send();
  await expect(tokenStatus(app)).toHaveText(/^Token held Until .*\d:\d\d/);
  await checkScreenOnTheWay(page, "token-held");

  await app.pickEnvironmentForRequest("Production");
  await expect(tokenStatus(app)).toContainText("No token");
  await app.pickEnvironmentForRequest("Staging");
  await expect(tokenStatus(app)).toContainText("Token held");

  await app.button("Forget my tokens").click();
  await expect(tokenStatus(app)).toContainText("No token");
});

test("Authorize shows the token, also one without an end", async ({ app, shop, mock }) => {
  provide(mock, {});
  await app.open(await shop.addRequest("Orders", { auth: BY_CONSENT }), "auth");
  await expect(tokenStatus(app)).toHaveText("No token Authorize once for these environments.");

  await app.button("Authorize").click();
  await expect(tokenStatus(app)).toHaveText("Token held The provider did not say until when.");
});

test("a scratch request can be authorized with its folder's auth", async ({ app, shop, mock }) => {
  provide(mock, {});
  await app.open(await shop.addFolder("Orders", { auth: BY_CONSENT }));
  await app.button("New scratch request").click();
  await app.fill("URL", "{{baseUrl}}/orders");
  await app.tab("Auth");
  await app.button("Authorize").click();
  await expect(tokenStatus(app)).toContainText("Token held");

  await app.send();
  expect(mock.received.at(-1)?.headers.authorization).toBe("Bearer fake-issued-token");
});

test("a token that runs out asks for Authorize again", async ({ app, shop, mock }) => {
  provide(mock, { expires_in: 2 });
  await app.open(await shop.addRequest("Orders", { auth: BY_CONSENT }), "auth");
  await app.button("Authorize").click();
  await expect(tokenStatus(app)).toHaveText("Token expired Authorize again.");
});

test("one that came with a refresh token is left to the next send", async ({ app, shop, mock }) => {
  provide(mock, { expires_in: 2, refresh_token: "fake-refresh-token" });
  await app.open(await shop.addRequest("Orders", { auth: BY_CONSENT }), "auth");
  await app.button("Authorize").click();
  await expect(tokenStatus(app)).toHaveText("Token expired The next send renews it.");
});
