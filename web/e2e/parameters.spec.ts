import { checkScreenAtBothWidths, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

test("parameters explain themselves, and one table edits the URL's query and the rows", async ({
  app,
  page,
  shop,
  mock,
}) => {
  const request = await shop.addRequest("Issues", {
    url: "{{baseUrl}}/repos/:owner/issues?q=a%20b&page=1",
    path: [{ name: "owner", value: "ada", input: true, description: "The **account** that owns it." }],
    query: [{ name: "state", enabled: false, input: true, schema: { type: "string", enum: ["open", "closed"] } }],
  });
  const parts = app.region("Request");
  await app.open(request, "params");
  await expect(parts.getByRole("heading")).toHaveText(["Path", "Query"]);
  await expect(app.region("Path")).toContainText("Required");
  await expect(app.region("Path").locator("strong")).toHaveText("account");

  await expect(app.field("Query parameter 1 value")).toHaveText("a b");
  await app.field("Query parameter 1 value").press("End");
  await page.keyboard.type("&c");
  await expect(app.field("URL")).toHaveText(/\?q=a%20b%26c&page=1$/);
  await page.getByRole("checkbox", { name: "Query parameter 2 enabled" }).uncheck();
  await app.button("Choose query parameter 3 value").click();
  await page.getByRole("menuitemradio", { name: "closed" }).click();
  await checkScreenAtBothWidths(page, "parameters");
  await app.send();

  await app.fill("Query parameter 2 value", "2");
  await app.fill("Query parameter 3 value", "{{stage}}");
  await app.fill("URL", "{{baseUrl}}/issues?colour=#fff");
  await app.tab("Preview");
  await expect(app.outlook()).toContainText("URL cut at #");
  await app.button("Send it, as %23").click();
  await expect(app.outlook()).toContainText("Ready");
  await app.send();

  expect(mock.received.map(({ url }) => url)).toEqual([
    "/repos/ada/issues?q=a%20b%26c&state=closed",
    "/issues?colour=%23fff&page=2&state=staging",
  ]);
});

test("shared headers are merged, kept without credentials, and shown with their origin", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const folder = await shop.addFolder("Orders", { headers: [{ name: "X-Team", value: "orders" }] });
  const request = await shop.addRequest("List", { folderId: folder.id });
  await api.patch(`/projects/${shop.project.id}`, { headers: [{ name: "X-Old", value: "1" }] });

  await app.open(shop.project, "headers");
  await app.field("Header 2 name").pressSequentially("x-te");
  await page.getByRole("option", { name: "X-Team" }).click();
  await app.fill("Header 2 value", "shop");
  await app.field("Header 3 name").pressSequentially("api-k");
  await expect(page.getByRole("option", { name: "X-API-Key" })).toBeVisible();
  await page.keyboard.press("Enter");
  await app.fill("Header 3 value", "fake-shared-key");
  await expect.poll(() => app.storage()).toContain("TYPE_AGAIN");
  expect(await app.storage()).not.toContain("fake-shared-key");

  await api.patch(`/projects/${shop.project.id}`, { headers: [] });
  await expect(app.field("Header 1 name")).toHaveText("X-Team");
  await app.save();
  await expect(app.field("Header 2 value")).toHaveText(/^\{\{.+\}\}$/);
  await checkScreenOnTheWay(page, "shared-headers");
  await app.section("Settings", "Versions");
  await expect(page.getByRole("insertion").first()).toHaveText("Header X-Team: shop");

  await app.open(request, "headers");
  const inherited = app.region("Request").getByRole("listitem");
  await expect(inherited).toHaveText([
    /X-Team: ordersOrders · folder/,
    /X-Team: shopReplacedShop · project/,
    /X-API-Key/,
  ]);
  await checkScreenAtBothWidths(page, "inherited-headers");
  await app.send();
  expect(mock.received[0]?.headers).toMatchObject({ "x-team": "orders", "x-api-key": "fake-shared-key" });

  await inherited.getByRole("link", { name: "Orders" }).click();
  await app.button("Remove header 1").click();
  await app.save();
});
