import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

test("deleting an environment names the hosts that would change, and the keyboard undoes it", async ({
  app,
  page,
  api,
  shop,
}) => {
  await api.define(shop.staging, "baseUrl", "https://staging.example.test");
  const request = await shop.addRequest("Cancel an order", { method: "DELETE" });
  await app.open(shop.staging);
  await app.button("Actions for this environment").click();
  await app.choose("Delete");
  await expect(app.dialog()).toContainText("It goes to the workspace's bin");
  await expect(app.dialog()).toContainText(
    /would change host.*from https:\/\/staging.example.test to http:\/\/127.0.0.1/,
  );
  await checkScreen(page, "delete-environment");
  await app.submit("Delete");

  await expect(app.button("Undo")).toBeVisible();
  await page.keyboard.press("Escape");
  for (const key of ["F8", "Tab", "Tab"]) await page.keyboard.press(key);
  await expect(app.button("Undo")).toBeFocused();
  await checkScreen(page, "undo");
  await page.keyboard.press("Enter");
  await expect(app.heading()).toHaveText("Staging");
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ projectEnvironmentId: shop.staging.id });

  await app.button("Actions for stage").click();
  await app.choose("Delete");
  await app.submit("Delete");
  await api.define(shop.staging, "stage", "taken");
  await app.button("Undo").click();
  await expect(page.locator(".toasts")).toContainText(/“stage” was not restored.*stage/);
});

test("the bin shows what a colleague deletes, restores it in order, and lets only an owner empty it", async ({
  app,
  page,
  colleague,
  api,
  shop,
}) => {
  const folder = await shop.addFolder("Orders");
  const request = await shop.addRequest("Refund", { folderId: folder.id });
  await api.call("DELETE", `/requests/${request.id}`);
  await Promise.all([app.open(shop.workspace, "bin"), colleague.open(folder)]);

  await colleague.treeAction("Orders", "Delete");
  await colleague.submit("Delete");
  await expect(page.getByRole("row", { name: /^Orders folder/ })).toContainText("Colleague");
  await app.button("Restore Refund").click();
  await expect(page.getByRole("alert")).toContainText(/Not restored.*Orders/);
  await checkScreen(page, "bin");

  await colleague.treeItem("Acme").click();
  await colleague.section("Settings", "Bin");
  await colleague.button("Restore Orders").click();
  await expect(colleague.button("Restore Orders")).toBeHidden();
  await expect(colleague.button("Restore Refund")).toBeVisible();
  await expect(colleague.button("Delete Refund for good")).toBeHidden();

  await app.button("Delete Refund for good").click();
  await app.submit("Delete for good");
  await expect(page.getByText("The bin is empty")).toBeVisible();
  await app.section("Team", "Audit log");
  await expect(page.getByRole("table")).toContainText(/Deleted a request for good.*Restored a folder from the bin/);
});

test("a workspace's dialog names all that goes, and the last workspace comes back from the bin", async ({
  app,
  page,
  api,
  shop,
}) => {
  const library = await shop.addLibrary("Regions");
  await api.patch(`/projects/${shop.project.id}`, { libraryIds: [library.id] });
  await api.post(`/projects/${shop.project.id}/releases`, { version: "1.0.0" });
  await api.post(`/workspaces/${shop.workspace.id}/tokens`, { name: "Deploy", role: "viewer" });
  await page.emulateMedia({ colorScheme: "dark" });

  await app.open(library);
  await app.button("Actions for this library").click();
  await app.choose("Delete");
  await expect(app.dialog()).toContainText(/Linked by 1 project.*Shop/);
  await app.submit("Cancel");

  await app.treeAction("Acme", "Delete");
  await expect(app.dialog()).toContainText("1 project, 1 library, 2 environments, 3 variables and 1 release");
  await expect(app.dialog()).toContainText("This revokes 1 service token for good");
  await checkScreen(page, "delete-workspace");
  await app.submit("Delete");
  await expect(page.getByText("Start with a workspace")).toBeVisible();

  await page.getByRole("button", { name: /^Account:/ }).click();
  await app.choose("Deleted workspaces");
  await expect(app.button("Restore Acme")).toBeVisible();
  await checkScreen(page, "deleted-workspaces");
  await app.button("Restore Acme").click();
  await expect(app.treeItem("Acme")).toBeVisible();
});

test("a request that went with its folder leads to the folder in the bin", async ({ app, page, api, shop }) => {
  await page.setViewportSize({ width: 760, height: 700 });
  const folder = await shop.addFolder("Admin");
  await app.open(await shop.addRequest("Orders", { folderId: folder.id }));
  await api.call("DELETE", `/folders/${folder.id}`);

  await app.button("Restore from the bin").click();
  await expect(page.getByRole("alert")).toContainText("deleted with something that held it");
  await page.getByRole("link", { name: "Open the bin" }).click();
  await expect(app.button("Restore Admin")).toBeInViewport({ ratio: 1 });
});
