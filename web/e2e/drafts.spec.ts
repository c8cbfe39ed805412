import type { Page } from "@playwright/test";
import { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

/** Reloads, and says whether the browser asked first. */
async function reloadAsks(page: Page) {
  let asked = false;
  page.removeAllListeners("dialog");
  page.once("dialog", (dialog) => {
    asked = true;
    void dialog.accept();
  });
  await page.reload();
  return asked;
}

test("a body's text outlasts other types and a reload, but its credentials are typed again", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const headers = [{ name: "X-Api-Key", value: "fake-saved-key" }];
  const request = await shop.addRequest("Log in", { method: "POST", headers });
  await app.open(request, "body");
  await page.getByRole("radio", { name: "JSON" }).click();
  await app.fill("JSON body", '{"user": "a"}');
  await page.getByRole("radio", { name: "Form" }).click();
  await app.tab("Headers");
  await app.fill("Header 2 name", "X-Typed");
  await app.tab("Body");
  await page.getByRole("radio", { name: "Text" }).click();
  await page.getByRole("radio", { name: "JSON" }).click();
  expect(await reloadAsks(page)).toBe(false);
  await expect(app.field("JSON body")).toHaveText('{"user": "a"}');

  await app.fill("JSON body", '{"user": "a", "password": "fake-typed-password"}');
  await app.tab("Auth");
  await page.getByLabel("Auth type").selectOption("Bearer token");
  await app.fill("Token", "fake-typed-token");
  expect(await reloadAsks(page)).toBe(true);
  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText(["Body › Text › password", "Auth › Token"]);
  expect(await app.storage()).toContain("X-Typed");
  expect(await app.storage()).not.toMatch(/fake-typed|fake-saved/);
  await checkScreenOnTheWay(page, "type-again");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.locator(".toast")).toHaveText([/Nothing was sent/, /Not saved/]);

  await app.tab("Auth");
  await app.fill("Token", "fake-second-token");
  await app.tab("Body");
  await app.fill("JSON body", "{}");
  await app.send();
  expect(mock.received).toMatchObject([
    { headers: { authorization: "Bearer fake-second-token", "x-api-key": "fake-saved-key" } },
  ]);
  expect(await api.get(`/requests/${request.id}`)).toEqual(request);
});

test("a body that another type has replaced is named, and a reload asks until the choice is saved", async ({
  app,
  page,
  shop,
}) => {
  async function typeJsonThenChooseForm() {
    await page.getByRole("radio", { name: "JSON" }).click();
    await app.fill("JSON body", '{"user": "a"}');
    await page.getByRole("radio", { name: "Form" }).click();
    await expect(app.region("Request")).toContainText("What you typed under JSON is not sent or saved");
  }

  await app.open(await shop.addRequest("Log in", { method: "POST" }), "body");
  await typeJsonThenChooseForm();
  await checkScreenOnTheWay(page, "body-left-out");
  expect(await reloadAsks(page)).toBe(true);

  await typeJsonThenChooseForm();
  await app.save();
  expect(await reloadAsks(page)).toBe(false);
});

test("each tab keeps its own draft, which outlasts the tab, is one user's, and goes at sign-out", async ({
  app,
  page,
  context,
  shop,
}) => {
  const request = await shop.addRequest("Orders");
  const editor = await shop.addMember("editor");
  const owner = await shop.addMember("owner");
  await app.signIn(editor);
  await app.open(request);
  await app.fill("URL", "{{baseUrl}}/first");
  await expect.poll(() => app.storage()).toContain("/first");

  const second = new App(await context.newPage());
  await second.open(request);
  await expect(second.field("URL")).toHaveText("{{baseUrl}}/first");
  await second.fill("URL", "{{baseUrl}}/second");
  await expect.poll(() => app.storage()).toMatch(/\/first.*\/second|\/second.*\/first/);
  await Promise.all([page.reload(), second.page.reload()]);
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/first");
  await expect(second.field("URL")).toHaveText("{{baseUrl}}/second");

  await app.button("Discard").click();
  await second.page.close();
  await app.signIn(owner);
  await page.reload();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/orders");
  await app.signIn(editor);
  await page.reload();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/second");

  const third = new App(await context.newPage());
  await third.open(request);
  await third.fill("URL", "{{baseUrl}}/third");
  await app.button("New scratch request").click();
  await expect(app.heading()).toHaveText("Scratch request");
  await page.getByRole("button", { name: /^Account/ }).click();
  await app.choose("Sign out");
  await app.press("Sign out");
  await Promise.all([page.waitForURL("/sign-in"), third.page.waitForURL("/sign-in")]);
  expect(await app.storage()).not.toContain("hushpost.draft/");

  await app.signIn(editor);
  await page.goto("/");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/orders");
  await expect(page.getByRole("toolbar", { name: "Tabs" }).getByRole("link")).toHaveCount(1);
});

const brokenStorages = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  },
  "turned off": () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  },
};

for (const [state, breakStorage] of Object.entries(brokenStorages)) {
  test(`a storage that is ${state} is said, and the page asks before it is left`, async ({ app, page, shop }) => {
    await page.addInitScript(breakStorage);
    await app.open(await shop.addRequest("Orders"));
    await app.field("URL").click();
    await app.fill("URL", "{{baseUrl}}/typed");
    await expect(page.getByRole("alert")).toContainText("storage is full or turned off");
    expect(await reloadAsks(page)).toBe(true);
  });
}

test.describe("with latency", () => {
  test.use({ latencyMs: 150 });

  test("a request that is deleted elsewhere keeps its draft, to restore or to save as new", async ({
    app,
    page,
    api,
    shop,
  }) => {
    const request = await shop.addRequest("Orders");
    const deleted = page.getByText("This request was deleted. Your edits are still here.");
    await app.open(request);
    await app.fill("URL", "{{baseUrl}}/typed");
    await api.call("DELETE", `/requests/${request.id}`);
    await expect(deleted).toBeVisible();
    await checkScreenOnTheWay(page, "deleted-with-edits");
    await app.button("Restore from the bin").click();
    await expect(deleted).toBeHidden();
    await expect(app.outlook()).toContainText("/typed");

    await api.call("DELETE", `/requests/${request.id}`);
    await page.goto(`/projects/${shop.project.id}`);
    await app.button("Drafts (1)").click();
    await app.choose("Orders");
    await app.button("Save as a new request").click();
    await app.fill("Name", "Orders again");
    await checkScreenOnTheWay(page, "save-as-new");
    await app.submit("Save");
    await expect(app.heading()).toHaveText("Orders again");
    const [created] = await api.list(`/projects/${shop.project.id}/requests`);
    expect(created).toMatchObject({ url: "{{baseUrl}}/typed", projectEnvironmentId: shop.staging.id });

    await api.call("DELETE", `/requests/${created?.id}`);
    await expect(page.getByText("The request “Orders again” was deleted")).toBeVisible();
    await checkScreenOnTheWay(page, "deleted");
  });

  test("a draft outlasts the folder that its request left, and a delete that is undone", async ({ app, api, shop }) => {
    const folder = await shop.addFolder("Old");
    const request = await shop.addRequest("Orders", { folderId: folder.id });
    await app.open(request);
    await app.fill("URL", "{{baseUrl}}/typed");
    await api.patch(`/requests/${request.id}`, { folderId: null });
    await expect(app.page.getByRole("navigation", { name: "Breadcrumbs" })).not.toContainText("Old");

    for (const name of ["Old", "Orders"]) {
      await app.treeAction(name, "Delete");
      await app.submit("Delete");
    }
    await app.page.locator(".toast", { hasText: "Orders" }).getByRole("button", { name: "Undo" }).click();
    await app.treeItem("Orders").click();
    await expect(app.field("URL")).toHaveText("{{baseUrl}}/typed");
  });
});
