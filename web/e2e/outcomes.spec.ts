import { startMock } from "./support/mock";
import { checkScreen } from "./support/screens";
import type { Shop } from "./support/shop";
import { expect, test } from "./support/test";

/** A POST that is sent first whenever another request needs `token`. */
function addLogin(shop: Shop) {
  const captures = [{ name: "token", from: "json", expr: "$.token", auto: true }];
  return shop.addRequest("Log in", { method: "POST", url: "{{baseUrl}}/login", captures });
}

test("a blocked request says how many others were sent for it", async ({ app, page, shop, mock }) => {
  const scripts = { pre: 'await pm.sendRequest("{{baseUrl}}/first");' };
  await app.open(await shop.addRequest("Orders", { url: "{{baseUrl}}/{{missing}}", scripts }));
  await app.send("Blocked");

  expect(mock.received).toMatchObject([{ url: "/first" }]);
  await expect(page.getByRole("alert")).toContainText("This request was not sent");
  await expect(page.getByRole("alert")).toContainText("1 other request was sent");
  await expect(app.region("Result")).not.toContainText("Nothing was sent");
  await checkScreen(page, "blocked-after-another-request");
});

test("a request that is blocked after its login counts the login", async ({ app, page, shop, mock }) => {
  mock.reply("/login", "application/json", '{"token": "fake-issued-token"}');
  await addLogin(shop);
  const auth = { type: "bearer", token: "{{token}}" };
  await app.open(await shop.addRequest("Orders", { url: "{{baseUrl}}/{{missing}}", auth }));
  await app.send("Blocked");

  expect(mock.received).toMatchObject([{ url: "/login" }]);
  await expect(page.getByRole("alert")).toContainText("1 other request was sent");
  await expect(app.region("Result")).not.toContainText("Nothing was sent");
});

test("a refused login is given as the cause", async ({ app, page, shop, mock }) => {
  mock.on("/login", (response) => response.writeHead(401).end());
  await addLogin(shop);
  await app.open(await shop.addRequest("Orders", { auth: { type: "bearer", token: "{{token}}" } }));
  await app.send("Blocked");

  await expect(page.getByRole("alert")).toContainText(/Log in.*401/);
  await expect(page.getByRole("alert")).toContainText("1 other request was sent");
  await checkScreen(page, "refused-login");
});

test("a runner's override does not steer a script's request", async ({ app, page, api, shop, mock }) => {
  const elsewhere = await startMock();
  await api.define(shop.project, "key", "fake-scripted-key", { secret: true });
  const pre = `await pm.sendRequest({
    url: pm.variables.get("baseUrl") + "/token",
    method: "POST",
    body: { mode: "raw", raw: pm.variables.get("key") },
  });`;
  const request = await shop.addRequest("Orders", { scripts: { pre } });
  await app.signIn(await shop.addMember("runner"));
  await app.open(request);
  await app.button("Add override").click();
  await app.submit("Override", { Name: "baseUrl", Value: elsewhere.url });
  await app.send("Blocked");
  elsewhere.stop();

  expect(elsewhere.received).toEqual([]);
  expect(mock.received).toEqual([]);
  await expect(page.getByRole("alert")).toContainText("Nothing was sent");
  await expect(app.region("Result")).toContainText("Remove or change that override");
  await checkScreen(page, "refused-script-request");
});

test("a script that passes its limit of requests fails, though it ignores errors", async ({
  app,
  page,
  shop,
  mock,
}) => {
  const pre = 'for (let i = 0; i < 201; i++) pm.sendRequest("{{baseUrl}}/page", () => {});';
  await app.open(await shop.addRequest("Orders", { scripts: { pre } }));
  await app.send("Failed");

  expect(mock.received.map(({ url }) => url)).not.toContain("/orders");
  await expect(page.getByRole("alert")).toContainText(/A script failed.*200 other requests were sent/);
  await checkScreen(page, "script-request-limit");
});

test("a runner's refused override gets advice about overrides", async ({ app, page, shop, mock }) => {
  const request = await shop.addRequest("Orders");
  await app.signIn(await shop.addMember("runner"));
  await app.open(request);
  await app.button("Add override").click();
  await app.submit("Override", { Name: "baseUrl", Value: mock.url.replace("http:", "https:") });
  await app.send("Blocked");

  await expect(page.getByRole("alert")).toContainText("Nothing was sent");
  await expect(app.region("Result")).toContainText("Remove or change that override");
  await expect(app.region("Result")).not.toContainText("bound secret");
  await checkScreen(page, "refused-override");
});

test("a script that signs with a bound secret is warned beside the response", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  await api.define(shop.project, "key", "fake-signing-key", { secret: true, hosts: [mock.url] });
  const pre = 'pm.variables.set("signature", CryptoJS.HmacSHA256("text", pm.variables.get("key")).toString());';
  const headers = [{ name: "X-Signature", value: "{{signature}}" }];
  await app.open(await shop.addRequest("Orders", { headers, scripts: { pre } }));
  await app.send();
  await expect(app.region("Result")).toContainText(/1 warning in the console.*bound/);
  await checkScreen(page, "console-warning-beside-response");

  await app.button("Open the console").click();
  await expect(page.getByRole("list", { name: "Console" })).toContainText(/warn.*bound/);
  await checkScreen(page, "console-warning");
});

test.describe("under a protected environment", () => {
  test.beforeEach(({ api, shop }) => api.patch(`/environments/${shop.staging.id}`, { protected: true }));

  test("a login's write is confirmed with the server's message", async ({ app, page, api, shop, mock }) => {
    mock.reply("/login", "application/json", '{"token": "fake-issued-token"}');
    await addLogin(shop);
    const request = await shop.addRequest("Orders", { auth: { type: "bearer", token: "{{token}}" } });
    await app.open(request);

    await app.button("Send").click();
    await expect(app.dialog()).toContainText("Send under Staging?");
    const [refused] = await api.list(`/requests/${request.id}/executions`);
    const { message } = refused?.error as { message: string };
    await expect(app.dialog()).toContainText(message.replaceAll("`", ""));
    expect(mock.received).toEqual([]);
    await checkScreen(page, "confirm-login");

    await app.submit("Send");
    await expect(app.outcome()).toContainText("200 OK");
    expect(mock.received.map(({ method, url }) => `${method} ${url}`)).toEqual(["POST /login", "GET /orders"]);
  });

  test("a script's write is sent only once it is confirmed", async ({ app, shop, mock }) => {
    const pre = 'await pm.sendRequest({ url: "{{baseUrl}}/reset", method: "POST" });';
    await app.open(await shop.addRequest("Orders", { scripts: { pre } }));

    await app.button("Send").click();
    await expect(app.dialog()).toContainText("POST");
    await app.submit("Cancel");
    expect(mock.received).toEqual([]);

    await app.button("Send").click();
    await app.submit("Send");
    await expect(app.outcome()).toContainText("1 other request sent");
    expect(mock.received.map(({ url }) => url)).toEqual(["/reset", "/orders"]);
  });
});
