import type { App } from "./support/app";
import { checkScreenAtBothWidths, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const tabs = (app: App) => app.page.getByRole("navigation", { name: "Open requests" }).getByRole("link");
const tab = (app: App, name: string) => tabs(app).filter({ hasText: name });
const expectTabs = (app: App, ...names: string[]) => expect(tabs(app)).toHaveText(names.map((name) => `GET${name}`));

async function visit(app: App, name: string) {
  await app.treeItem(name).click();
  await expect(app.heading()).toHaveText(name);
}

test("tabs stay once they are used, work by keyboard, and come back for their user", async ({ app, page, shop }) => {
  const first = await shop.addRequest("One");
  for (const name of ["Two", "Three", "Four"]) await shop.addRequest(name);
  await app.open(first);
  await visit(app, "Two");
  await expectTabs(app, "Two");

  await app.fill("URL", "{{baseUrl}}/edited");
  await expect(tab(app, "Two")).toHaveAccessibleDescription("GET, unsaved");
  await visit(app, "Three");
  await app.send();
  await visit(app, "Four");
  await expectTabs(app, "Two", "Three", "Four");

  await page.keyboard.press("ControlOrMeta+k");
  const recent = page.getByRole("group", { name: "Recent" }).getByRole("option");
  await expect(recent).toHaveText([/Three/, /Two/, /One/]);
  await checkScreenAtBothWidths(page, "palette-recent");
  await page.keyboard.press("Enter");
  await expect(app.heading()).toHaveText("Three");

  await tab(app, "Three").press("Shift+ArrowLeft");
  await expectTabs(app, "Three", "Two", "Four");
  await expect(tab(app, "Three")).toBeFocused();
  await tab(app, "Four").dragTo(tab(app, "Three"));
  await page.goto("/");
  await expect(app.heading()).toHaveText("Three");
  await expectTabs(app, "Four", "Three", "Two");

  await page.keyboard.press("Alt+PageDown");
  await expect(app.heading()).toHaveText("Two");
  await tab(app, "Two").press("Delete");
  await expect(tab(app, "Three")).toBeFocused();
  await expect(app.heading()).toHaveText("Three");
  await expect(app.button("Drafts (1)")).toBeVisible();

  await tab(app, "Four").click({ button: "right" });
  await app.choose("Close other tabs");
  await expectTabs(app, "Four");
  await expect(app.heading()).toHaveText("Four");

  await app.signIn(await shop.addMember("viewer"));
  await app.open(first);
  await expectTabs(app, "One");
  await expect(app.button("New scratch request")).toBeHidden();
  await page.keyboard.press("Alt+w");
  await expect(app.heading()).toHaveText("Shop");
});

test("the tab of a deleted request closes, unless it has edits", async ({ app, api, shop }) => {
  const folder = await shop.addFolder("Doomed");
  const edited = await shop.addRequest("Edited", { folderId: folder.id });
  await shop.addRequest("Plain", { folderId: folder.id });
  const other = await api.post(`/workspaces/${shop.workspace.id}/projects`, { name: "Other" });
  await app.open(edited);
  await app.fill("URL", "{{baseUrl}}/edited");
  await visit(app, "Plain");
  await visit(app, other.name);
  await expectTabs(app, "Edited", "Plain");

  await api.call("DELETE", `/folders/${folder.id}`);
  await expectTabs(app, "Edited");
  await expect(tab(app, "Edited")).toHaveAccessibleDescription("GET, unsaved, deleted");
});

test("no row of tabs wraps, and on a phone the sidebar is a drawer", async ({ app, page, shop }) => {
  const folder = await shop.addFolder("Actions");
  const owners = ["an organization", "a repository", "an environment", "an enterprise", "a codespace", "a user"];
  const names = owners.map((owner) => `List the self-hosted runner groups of ${owner}`);
  for (const name of names) await shop.addRequest(name, { folderId: folder.id });
  await app.open(folder);
  await expect(app.treeItem("Actions")).toBeVisible();
  await page.getByRole("tree").press("ArrowRight");
  for (const name of names) {
    await visit(app, name);
    await tab(app, name).dblclick();
  }

  await page.setViewportSize({ width: 1920, height: 1080 });
  await checkScreenOnTheWay(page, "open-tabs-1920");
  await checkScreenAtBothWidths(page, "open-tabs");
  for (const row of [tabs(app), app.region("Request").getByRole("tab")]) {
    const tops = await row.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().top));
    expect(new Set(tops).size).toBe(1);
  }
  await expect(tab(app, "a user")).toBeInViewport({ ratio: 1 });
  await expect(tab(app, "a user").getByText("user", { exact: true })).toBeInViewport({ ratio: 0.9 });
  const nameInTree = page.getByRole("tree").getByText("of an organization");
  expect(await nameInTree.evaluate((name) => name.scrollHeight - name.clientHeight)).toBeLessThan(2);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.getByRole("tree")).toBeHidden();
  await app.button("Open the sidebar").click();
  await checkScreenOnTheWay(page, "drawer");
  await visit(app, "List the self-hosted runner groups of a repository");
  await expect(page.getByRole("tree")).toBeHidden();
  await expect(app.button("Open the sidebar")).toBeFocused();
});
