import type { Page } from "@playwright/test";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

/** The page then hears of no change, as in the moment before an event arrives. */
const withoutEvents = (page: Page) => page.route("**/api/v1/activity", (route) => route.abort());

/** Holds back every preview, and gives the function that lets them through. */
async function holdPreviews(page: Page) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/preview", (route) => released.then(() => route.continue()));
  return release;
}

test("a change that the page has not shown is not sent, and the page says what it is", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const folder = await shop.addFolder("Admin");
  const request = await shop.addRequest("Orders", { url: "{{baseUrl}}/staging", folderId: folder.id });
  await withoutEvents(page);
  await app.open(request);
  await expect(app.outlook()).toContainText("Ready");

  await api.patch(`/requests/${request.id}`, { method: "DELETE", url: "{{baseUrl}}/prod" });
  await app.button("Send").click();
  await expect(app.dialog()).toContainText(/Nothing was sent.*GET.*\/staging.*DELETE.*\/prod/);
  await checkScreenOnTheWay(page, "changed");
  await app.submit("Done");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/prod");
  await expect(app.outlook()).toContainText("/prod");

  await api.patch(`/folders/${folder.id}`, { scripts: { pre: "console.log(1)" } });
  await app.button("Send").click();
  await expect(app.dialog()).toContainText("The scripts of the folder “Admin” changed.");
  expect(mock.received).toEqual([]);
});

test("typing is sent at once, but no other change rides along with it", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Orders");
  await withoutEvents(page);
  await app.open(request);
  await expect(app.outlook()).toContainText("Ready");

  let release = await holdPreviews(page);
  await app.fill("URL", "{{baseUrl}}/{{stage}}/typed");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.keyboard.insertText("-later");
  release();
  await expect(app.outcome()).toContainText("200 OK");
  await expect(app.outlook()).toContainText("/typed-later");

  release = await holdPreviews(page);
  const [stage] = await api.variables(shop.staging);
  await api.patch(`/variables/${stage?.id}`, { value: "elsewhere" });
  await page.keyboard.insertText("-again");
  await page.keyboard.press("ControlOrMeta+Enter");
  release();
  await expect(app.dialog()).toContainText("The variable “stage” changed.");
  await app.submit("Done");

  release = await holdPreviews(page);
  await app.pickEnvironment("Production");
  await expect(app.button("Send")).toBeDisabled();
  await page.keyboard.press("ControlOrMeta+Enter");
  release();
  await expect(page.locator(".toast")).toContainText("Nothing was sent");
  await expect(app.outlook()).toContainText("/production/");
  expect(mock.received.map(({ url }) => url)).toEqual(["/staging/typed"]);
});

test("a send before the first preview goes out", async ({ app, page, shop, mock }) => {
  const request = await shop.addRequest("Orders");
  const release = await holdPreviews(page);
  await page.goto(`/requests/${request.id}`);
  await app.fill("URL", "{{baseUrl}}/{{stage}}/typed");
  await app.button("Send").click();
  release();
  await expect(app.outcome()).toContainText("200 OK");
  expect(mock.received).toMatchObject([{ url: "/staging/typed" }]);
});

test("a send before the first preview does not take along someone's save", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Orders");
  await withoutEvents(page);
  const release = await holdPreviews(page);
  await page.goto(`/requests/${request.id}`);
  await expect(app.button("Method: GET")).toBeVisible();
  await api.patch(`/requests/${request.id}`, { method: "DELETE" });
  await app.button("Send").click();
  release();
  await expect(page.locator(".toast")).toContainText("Nothing was sent. Someone has just changed this request.");
  await expect(app.button("Method: DELETE")).toBeVisible();
  expect(mock.received).toEqual([]);
});

test("a send straight after the user's own save goes out", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Orders", { headers: [{ name: "X-Api-Key", value: "fake-plain-key" }] }));
  await expect(app.outlook()).toContainText("Plain credential");

  let release = await holdPreviews(page);
  await app.button("Make secret").click();
  await page.keyboard.press("ControlOrMeta+Enter");
  release();
  await expect(app.outcome()).toContainText("200 OK");
  await expect(app.outlook()).toContainText("Ready");

  release = await holdPreviews(page);
  await app.fill("URL", "{{baseUrl}}/typed");
  await app.save();
  await page.keyboard.press("ControlOrMeta+Enter");
  release();
  await expect.poll(() => mock.received.map(({ url }) => url)).toEqual(["/orders", "/typed"]);
});

for (const change of ["nothing", "an inherited script", "a secret"]) {
  test(`a send straight after a variable's save, when someone has changed ${change}`, async ({
    app,
    page,
    api,
    shop,
    mock,
  }) => {
    const secret = await api.define(shop.project, "key", "fake-first-key", { secret: true });
    const headers = [{ name: "X-Api-Key", value: "{{key}}" }];
    const request = await shop.addRequest("Orders", { url: "{{baseUrl}}/{{order}}", headers });
    await api.define(request, "order", "old");
    await withoutEvents(page);
    const secretIsRead = page.waitForResponse(`**/scopes/${shop.project.id}/variables`);
    await app.open(request, "variables");
    await secretIsRead;
    await expect(page.getByRole("link", { name: "Shop" }).first()).toBeVisible();

    if (change === "an inherited script") await api.patch(`/projects/${shop.project.id}`, { scripts: { pre: "1" } });
    if (change === "a secret") await api.patch(`/variables/${secret.id}`, { value: "fake-second-key" });
    const release = await holdPreviews(page);
    await app.fill("Value of order", "new");
    await app.button("Send").click();
    release();

    if (change === "nothing") {
      await expect.poll(() => mock.received).toMatchObject([{ url: "/new" }]);
    } else {
      await expect(app.dialog()).toContainText("Nothing was sent");
      expect(mock.received).toEqual([]);
    }
  });
}

test("a confirmation does not confirm what a colleague saves while it is open", async ({
  app,
  colleague,
  api,
  shop,
  mock,
}) => {
  await api.patch(`/environments/${shop.staging.id}`, { protected: true });
  const request = await shop.addRequest("Refund", { method: "POST", url: "{{baseUrl}}/one" });
  await Promise.all([app.open(request), colleague.open(request)]);
  await expect(app.outlook()).toContainText("Protected");
  await app.button("Send").click();
  await expect(app.dialog()).toContainText("/one");

  await colleague.fill("URL", "{{baseUrl}}/all");
  await colleague.save();
  await expect(app.outlook()).toContainText("/all");
  await app.press("Send");
  await expect(app.dialog()).toContainText(/Nothing was sent.*Colleague changed the request “Refund”.*\/one.*\/all/);
  expect(mock.received).toEqual([]);
});

test("a demoted editor sees the saved request that they would send, and keeps their edits", async ({
  colleague,
  api,
  shop,
  mock,
}) => {
  await colleague.open(await shop.addRequest("Orders"));
  await colleague.fill("URL", "{{baseUrl}}/typed");
  const [member] = await api.list(`/workspaces/${shop.workspace.id}/members`);
  const setRole = (role: string) =>
    api.call("PUT", `/workspaces/${shop.workspace.id}/members/${member?.userId}`, { role });

  await setRole("runner");
  await expect(colleague.page.getByRole("alert")).toContainText("set aside");
  await expect(colleague.field("URL")).toHaveText("{{baseUrl}}/orders");
  await expect(colleague.outlook()).toContainText("/orders");
  await colleague.page.getByText("Show my edits").click();
  await checkScreenOnTheWay(colleague.page, "set-aside");
  await colleague.send();
  expect(mock.received).toMatchObject([{ url: "/orders" }]);

  await setRole("editor");
  await expect(colleague.field("URL")).toHaveText("{{baseUrl}}/typed");
});

test("a request whose environment was deleted asks before a send and a run", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Wipe", { method: "DELETE" });
  await app.open(request);
  await api.call("DELETE", `/environments/${shop.staging.id}`);
  await expect(app.outlook()).toContainText("Environment deleted");
  await expect(app.outlook()).not.toContainText("Ready");
  await checkScreenOnTheWay(page, "environment-deleted");

  await app.button("Send").click();
  await expect(app.dialog()).toContainText("Send without what was deleted?");
  await checkScreenOnTheWay(page, "send-without");
  await app.submit("Cancel");

  await app.treeAction("Shop", "Run");
  await expect(app.dialog()).toContainText("It was selected by “Wipe”.");
  await expect(app.dialog().getByRole("button", { name: "Run" })).toBeDisabled();
  await app.submit("Cancel");
  expect(mock.received).toEqual([]);

  await app.button("Keep none").click();
  await expect(app.outlook()).toContainText("Ready");
});

test("a switch to a deleted environment, or a deleted release, asks too", async ({ app, page, api, shop, mock }) => {
  const release = await api.post(`/projects/${shop.project.id}/releases`, { version: "1.0" });
  await app.open(await shop.addRequest("Orders", { url: "{{baseUrl}}/{{stage}}" }));
  await app.pickEnvironment("Production");
  await app.chooseTagsAndRelease();
  await app.dialog().getByLabel("Release").selectOption("1.0");
  await app.submit("Use");

  await api.call("DELETE", `/environments/${shop.production.id}`);
  await api.call("DELETE", `/releases/${release.id}`);
  await expect(app.outlook()).toContainText(/Environment deleted.*Release deleted/);
  await app.treeAction("Shop", "Run");
  await expect(page.getByRole("checkbox", { name: "Run anyway" })).not.toBeChecked();
  await checkScreenOnTheWay(page, "run-without");
  await app.dialog().getByLabel("Choose another").selectOption("Staging");
  await app.press("Use it");
  await app.submit("Cancel");

  await expect(app.outlook()).not.toContainText("Environment deleted");
  await app.button("Send").click();
  await expect(app.dialog()).toContainText("The release that you chose was deleted");
  await app.submit("Send anyway");
  await expect(app.outcome()).toContainText("200 OK");
  expect(mock.received).toMatchObject([{ url: "/staging" }]);
});
