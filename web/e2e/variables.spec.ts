import { expect, test } from "./support/test";

test("variables are added, edited, disabled and deleted in a table", async ({ app, page, api, shop }) => {
  const stored = () => api.variables(shop.workspace);
  await app.open(shop.workspace, "variables");
  await app.fill("Name of the new variable", "bad name");
  await app.fill("Value of the new variable", "eu");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await app.fill("Name of the unsaved variable", "region");
  await page.keyboard.press("Enter");
  await expect(app.field("Value of region")).toHaveText("eu");

  await app.fill("Value of region", "us");
  await app.heading().click();
  await expect.poll(stored).toMatchObject([{ name: "region", value: "us" }]);
  await page.getByRole("checkbox", { name: "region is enabled" }).uncheck();
  await expect.poll(stored).toMatchObject([{ enabled: false }]);

  await app.button("Actions for region").click();
  await app.choose("Delete");
  await app.submit("Delete");
  expect(await stored()).toEqual([]);
});

test("a secret is masked, replaced unseen, and revealed only on request", async ({ app, page, api, shop }) => {
  await api.define(shop.workspace, "key", "fake-old-secret");
  await app.open(shop.workspace, "variables");
  await app.button("Make key secret").click();
  const table = page.getByRole("table", { name: "Variables" });
  await expect(table).toContainText("********");

  await app.button("Replace key").click();
  await expect(app.field("Value")).toHaveValue("");
  await app.field("Value").fill("fake-new-secret");
  await expect(app.field("Value")).toHaveCSS("-webkit-text-security", "disc");
  await app.submit("Save");
  expect(await page.content()).not.toMatch(/fake-(old|new)-secret/);

  await app.button("Reveal key").click();
  await expect(table).toContainText("fake-new-secret");
  await app.button("Hide key").click();
  await expect(table).not.toContainText("fake-new-secret");

  await app.button("Make key plain").click();
  await expect(app.dialog().getByRole("button", { name: "Save" })).toBeDisabled();
  await app.submit("Save", { Value: "public" });
  await expect(app.field("Value of key")).toHaveText("public");
});

test("a stale edit of a variable shows both values and keeps mine", async ({ app, page, api, shop }) => {
  const variable = await api.define(shop.workspace, "region", "eu");
  await app.open(shop.workspace, "variables");
  await app.fill("Value of region", "mine");
  await api.patch(`/variables/${variable.id}`, { value: "theirs" });
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/Administrator changed.*Administrator.*theirs.*mine/);
  await expect(app.field("Value of region")).toHaveText("mine");
  await app.button("Take theirs").click();
  await expect(app.field("Value of region")).toHaveText("theirs");
});

test("Send waits for a variable that was just typed", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Order", { url: "{{baseUrl}}/{{id}}" }), "variables");
  await expect(app.outlook()).toContainText("1 problem");
  await app.fill("Name of the new variable", "id");
  await app.fill("Value of the new variable", "7");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(app.outcome()).toContainText("200 OK");
  expect(mock.received).toMatchObject([{ url: "/7" }]);
});

test("a variable that is added to a long table stays in sight", async ({ app, page, api, shop }) => {
  const folder = await shop.addFolder("Many");
  for (let number = 1; number <= 51; number++) await api.define(folder, `name${number}`, "value");
  await app.open(folder, "variables");

  await app.fill("Name of the new variable", "latest");
  await app.fill("Value of the new variable", "value");
  await page.keyboard.press("Enter");

  await expect(app.field("Value of latest")).toBeVisible();
  await expect(app.button("Show more (1 left)")).toBeVisible();
});
