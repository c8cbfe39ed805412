import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

test("variables typed one after another are saved as typed, around one that is refused", async ({
  app,
  page,
  api,
  shop,
}) => {
  await app.open(shop.workspace, "variables");
  await app.field("Name of the new variable").focus();
  for (const name of ["alpha", "bad name", "bravo", "charlie"]) {
    await page.keyboard.type(name);
    await page.keyboard.press("Tab");
    await page.keyboard.type(`${name}-value\n`);
  }
  await expect(app.field("Value of charlie")).toHaveText("charlie-value");
  await expect(page.getByRole("alert")).toContainText("must start with a letter");
  await checkScreen(page, "refused-variable");

  await app.fill("Name of the unsaved variable", "mended");
  await page.keyboard.press("Enter");
  await expect(app.field("Value of mended")).toBeVisible();

  const stored = await api.variables(shop.workspace);
  expect(Object.fromEntries(stored.map(({ name, value }) => [name, value]))).toEqual({
    alpha: "alpha-value",
    bravo: "bravo-value",
    charlie: "charlie-value",
    mended: "bad name-value",
  });
});

test("a row left by Back is saved, and if it cannot be, a reload and Send ask first", async ({
  app,
  page,
  shop,
  mock,
}) => {
  await app.open(await shop.addRequest("Orders"));
  await app.treeItem("Shop").click();
  await app.tab("Variables");
  await app.fill("Value of baseUrl", `${mock.url}/v2`);
  await page.goBack();
  await expect(page.getByTitle("Show the preview")).toContainText("/v2/orders");

  await page.goForward();
  await app.fill("Name of baseUrl", "base url");
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText(/1 variable is not saved.*baseUrl.*must start with a letter/);
  await checkScreen(page, "unsaved-variables");

  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();

  await app.button("Send").click();
  await expect(app.dialog()).toContainText("1 variable is not saved");
  expect(mock.received).toEqual([]);
  await app.submit("Send anyway");
  await expect(app.outcome()).toContainText("200 OK");
  expect(mock.received).toMatchObject([{ url: "/v2/orders" }]);
});

test("typing in a row goes on while a colleague changes and deletes its variable", async ({ app, page, api, shop }) => {
  const variable = await api.define(shop.workspace, "region", "eu");
  await api.define(shop.workspace, "zone", "a");
  await app.open(shop.workspace, "variables");

  await app.fill("Value of region", "us");
  await api.patch(`/variables/${variable.id}`, { description: "Where it runs", literal: true });
  await expect(page.getByText("Where it runs")).toBeVisible();
  await page.keyboard.type("-east\n");
  await expect
    .poll(() => api.get(`/variables/${variable.id}`))
    .toMatchObject({ value: "us-east", description: "Where it runs", literal: true });

  await expect(page.locator("tr.unsaved")).toHaveCount(0);
  await app.fill("Value of region", "ap");
  await api.call("DELETE", `/variables/${variable.id}`);
  await expect(page.getByRole("alert")).toContainText("deleted while you were editing");
  await page.keyboard.type("-south");
  await app.button("Save as a new variable").click();
  await expect
    .poll(() => api.variables(shop.workspace))
    .toMatchObject([{ name: "zone" }, { name: "region", value: "ap-south" }]);
});

test("a variable's dialog merges a colleague's other field, and asks about the same one", async ({
  app,
  page,
  colleague,
  api,
  shop,
}) => {
  const variable = await api.define(shop.workspace, "region", "eu");
  await Promise.all([app.open(shop.workspace, "variables"), colleague.open(shop.workspace, "variables")]);
  await app.button("Actions for region").click();
  await app.choose("Edit details");
  await app.fill("Value", "mine");

  await colleague.fill("Name of region", "area");
  await colleague.fill("Value of region", "theirs");
  await colleague.page.keyboard.press("Enter");

  await expect(app.dialog().getByRole("alert")).toContainText(/Colleague changed.*Value: theirs.*Value: mine/);
  await expect(app.field("Value")).toBeFocused();
  await expect(app.dialog().getByRole("button", { name: "Save" })).toBeDisabled();
  await checkScreen(page, "variable-overlap");

  await app.press("Keep mine");
  await app.submit("Save");
  expect(await api.get(`/variables/${variable.id}`)).toMatchObject({ name: "area", value: "mine" });
});
