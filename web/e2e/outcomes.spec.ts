import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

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
    const captures = [{ name: "token", from: "json", expr: "$.token", auto: true }];
    await shop.addRequest("Log in", { method: "POST", url: "{{baseUrl}}/login", captures });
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
