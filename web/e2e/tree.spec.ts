import { expect, test } from "./support/test";

test("things are created, renamed, duplicated and deleted from the tree", async ({ app, page, api, shop }) => {
  await app.open(shop.project);
  await app.treeAction("Shop", "New folder");
  await app.submit("Create", { Name: "Orders" });
  await app.treeAction("Orders", "New request");
  await app.submit("Create", { Name: "List" });
  await app.treeAction("List", "Rename");
  await app.submit("Rename", { Name: "List orders" });
  await expect(app.heading()).toHaveText("List orders");
  await app.treeAction("Orders", "Duplicate");
  await app.submit("Duplicate");
  await expect(app.heading()).toHaveText("Orders copy");
  await page.getByRole("tree").press("ArrowRight");
  await expect(page.getByRole("treeitem")).toContainText([
    "Acme",
    "Shop",
    "Orders",
    "List orders",
    "Orders copy",
    "List orders",
  ]);

  await app.treeAction("Orders copy", "Delete");
  await expect(app.dialog()).toContainText("It takes 1 request with it.");
  await app.submit("Delete");
  await expect(app.heading()).toHaveText("Shop");
  await expect(page.getByRole("treeitem")).toHaveCount(4);
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toMatchObject([{ name: "List orders" }]);
});

test("requests are moved by dragging, by keyboard and by dialog", async ({ app, page, api, shop }) => {
  const folder = await shop.addFolder("Folder");
  const first = await shop.addRequest("First");
  await shop.addRequest("Second");
  await shop.addRequest("Third");
  const expectOrder = (...names: string[]) =>
    expect(page.getByRole("treeitem")).toContainText(["Acme", "Shop", ...names]);
  await app.open(first);

  await app.treeItem("Third").dragTo(app.treeItem("First"), { targetPosition: { x: 80, y: 4 } });
  await expectOrder("Folder", "Third", "First", "Second");

  await app.treeItem("First").click();
  await page.keyboard.press("Alt+ArrowDown");
  await expectOrder("Folder", "Third", "Second", "First");

  await app.treeItem("Second").dragTo(app.treeItem("Folder"));
  await expectOrder("Folder", "Second", "Third", "First");

  await app.treeAction("First", "Move");
  await app.dialog().getByLabel("Folder").selectOption("Folder");
  await app.dialog().getByLabel("Place").selectOption("Before Second");
  await app.submit("Move");
  await expectOrder("Folder", "First", "Second", "Third");
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toMatchObject([
    { name: "First", folderId: folder.id },
    { name: "Second", folderId: folder.id },
    { name: "Third", folderId: null },
  ]);
});

test.describe("on a slow network", () => {
  test.use({ latencyMs: 300 });

  test("each of several quick moves counts", async ({ app, page, api, shop }) => {
    const first = await shop.addRequest("A");
    for (const name of ["B", "C", "D"]) await shop.addRequest(name);
    await app.open(first);
    await app.treeItem("A").click();

    for (const key of ["Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowDown", "ArrowUp", "Alt+ArrowUp"]) {
      await page.keyboard.press(key);
    }
    const storedOrder = async () => (await api.list(`/projects/${shop.project.id}/requests`)).map(({ name }) => name);
    await expect.poll(storedOrder, { timeout: 15_000 }).toEqual(["B", "D", "C", "A"]);
    await expect(page.getByRole("treeitem")).toHaveText(["Acme", "Shop", "GETB", "GETD", "GETC", "GETA"]);
  });
});

test("a request that was placed past the end is last, and moves from there", async ({ app, page, api, shop }) => {
  const first = await shop.addRequest("First");
  await shop.addRequest("Second");
  await shop.addRequest("Third");
  await api.patch(`/requests/${first.id}`, { position: 50 });
  await app.open(first);
  await expect(page.getByRole("treeitem")).toContainText(["Acme", "Shop", "Second", "Third", "First"]);

  await app.treeItem("Third").click();
  await page.keyboard.press("Alt+ArrowDown");
  await expect(page.getByRole("treeitem")).toContainText(["Acme", "Shop", "Second", "First", "Third"]);
});

test("a key acts on the row that was clicked, also before its page has loaded", async ({ app, page, shop }) => {
  const first = await shop.addRequest("First");
  const second = await shop.addRequest("Second");
  await app.open(first);
  await page.route(`**/scopes/${second.id}`, () => {});

  await app.treeItem("Second").click();
  await expect(app.heading()).toBeHidden();
  await page.keyboard.press("Delete");
  await expect(app.dialog().getByRole("heading")).toContainText("Second");
});

test("the tree, its menu and its dialogs work by keyboard alone", async ({ app, page, shop }) => {
  await shop.addRequest("First");
  await shop.addRequest("Second");
  await app.open(shop.workspace);
  await expect(app.treeItem("Shop")).toBeVisible();
  const tree = page.getByRole("tree");
  await tree.press("ArrowDown");
  await tree.press("ArrowRight");
  await expect(app.treeItem("Second")).toBeVisible();
  await tree.press("End");
  await tree.press("Enter");
  await expect(app.heading()).toHaveText("Second");

  await tree.press("Shift+F10");
  await expect(page.getByRole("menuitem", { name: "Rename" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.field("Name")).toBeFocused();
  await page.keyboard.type("Renamed");
  await page.keyboard.press("Enter");
  await expect(app.heading()).toHaveText("Renamed");
  await expect(tree).toBeFocused();
});

test("the palette finds a request by its path or operation id in a closed project, and runs commands", async ({
  app,
  page,
  shop,
}) => {
  await shop.addRequest("Refund", { url: "{{baseUrl}}/payments/:id/reverse", operationId: "undoCharge" });
  await shop.addRequest("Other");
  await app.open(shop.workspace);
  await page.keyboard.press("ControlOrMeta+k");
  for (const query of ["/payments/{id}/reverse", "undoCharge"]) {
    await page.getByRole("combobox").fill(query);
    await expect(page.getByRole("option")).toHaveText([/Refund.*Acme \/ Shop/]);
  }
  await page.keyboard.press("Enter");
  await expect(app.heading()).toHaveText("Refund");

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("dark");
  await page.getByRole("option", { name: "Dark theme" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a name is shown as text, never as markup", async ({ app, page, shop }) => {
  const name = "<b id=injected>bold</b>";
  await app.open(await shop.addRequest(name));
  await expect(app.treeItem(name)).toContainText(name);
  await expect(page.locator("#injected")).toHaveCount(0);
});
