import type { Page } from "@playwright/test";
import type { Api } from "./support/api";
import { checkScreen, checkScreenAtBothWidths } from "./support/screens";
import { ADMIN_TOKEN } from "./support/server";
import type { Shop } from "./support/shop";
import { expect, test } from "./support/test";

/** Makes a service token as whoever the browser is signed in as. */
async function makeToken(page: Page, shop: Shop, name: string) {
  const made = await page.request.post(`/api/v1/workspaces/${shop.workspace.id}/tokens`, {
    data: { name, role: "runner" },
    headers: { Origin: new URL(page.url()).origin },
  });
  await expect(made).toBeOK();
}

async function names(api: Api, shop: Shop, list: "tokens" | "members") {
  const items = await api.list(`/workspaces/${shop.workspace.id}/${list}`);
  return items.map(({ name }) => name).sort();
}

test.describe("when an owner who made tokens", () => {
  test.beforeEach(async ({ app, page, api, shop }) => {
    await api.post(`/workspaces/${shop.workspace.id}/tokens`, { name: "Nightly", role: "runner" });
    await app.signIn(await shop.addMember("owner"));
    await app.open(shop.workspace);
    await makeToken(page, shop, "CI");
    await makeToken(page, shop, "Agent");
    await app.signIn({ token: ADMIN_TOKEN });
  });

  test("is removed, the ticked tokens are revoked and the rest name their maker", async ({ app, page, api, shop }) => {
    await app.open(shop.workspace, "members");
    await app.button("Remove Test owner").click();
    await expect(app.dialog()).toContainText("Test owner made 2 service tokens");
    await page.getByLabel("Revoke “CI”").check();
    await page.getByLabel("Go on without an owner").check();
    await checkScreen(page, "remove-member");
    await app.submit("Remove");

    expect(await names(api, shop, "tokens")).toEqual(["Agent", "Nightly"]);
    await app.section("Team", "Tokens");
    await expect(page.getByRole("row", { name: /^Agent/ })).toContainText("Test owner");
    await checkScreen(page, "token-makers");
  });

  test("is demoted, their tokens can be revoked", async ({ app, page, api, shop }) => {
    await app.open(shop.workspace, "members");
    await app.button("Change the role of Test owner").click();
    await app.dialog().getByLabel("Role").selectOption("Editor");
    await page.getByLabel("Revoke “Agent”").check();
    await page.getByLabel("Go on without an owner").check();
    await app.submit("Save");
    expect(await names(api, shop, "tokens")).toEqual(["CI", "Nightly"]);
  });

  test("is deleted, their tokens can be revoked", async ({ app, page, api, shop }) => {
    await page.goto("/account/users");
    await app.button("Delete Test owner").click();
    await expect(app.dialog()).toContainText("Test owner is the last owner of Acme");
    await page.getByLabel("Revoke “Agent”").check();
    await page.getByLabel("Revoke “CI”").check();
    await page.getByLabel("Go on without an owner").check();
    await checkScreen(page, "delete-user");
    await app.submit("Delete");
    expect(await names(api, shop, "tokens")).toEqual(["Nightly"]);
  });
});

test("the last owner is asked before leaving or stepping down", async ({ app, page, api, shop }) => {
  await app.signIn(await shop.addMember("owner"));
  await app.open(shop.workspace, "members");

  await app.button("Leave this workspace").click();
  await expect(app.dialog()).toContainText("You are the last owner");
  await expect(app.button("Leave")).toBeDisabled();
  await app.submit("Cancel");

  await app.button("Change the role of Test owner").click();
  await app.dialog().getByLabel("Role").selectOption("Editor");
  await expect(app.dialog()).toContainText("You are the last owner");
  await expect(app.button("Save")).toBeDisabled();
  await checkScreen(page, "last-owner");
  await page.getByLabel("Go on without an owner").check();
  await app.submit("Save");
  expect(await api.list(`/workspaces/${shop.workspace.id}/members`)).toMatchObject([{ role: "editor" }]);
});

test("an owner who is disabled meanwhile is marked, and no longer counts as one", async ({ app, page, api, shop }) => {
  await shop.addMember("owner", "Leaver");
  await app.signIn(await shop.addMember("owner"));
  await app.open(shop.workspace, "members");
  const row = page.getByRole("row", { name: /^Leaver/ });
  await expect(row).not.toContainText("Disabled");

  const leaver = (await api.list("/users")).find(({ name }) => name === "Leaver");
  await api.post(`/users/${leaver?.id}/disable`);
  await expect(row).toContainText("Disabled", { timeout: 15_000 });
  await checkScreenAtBothWidths(page, "disabled-member");

  await app.button("Leave this workspace").click();
  await expect(app.dialog()).toContainText("You are the last owner");
});

test("a runner leaves a workspace", async ({ app, page, api, shop }) => {
  await shop.addMember("owner");
  await app.signIn(await shop.addMember("runner"));
  await app.open(shop.workspace, "members");
  await checkScreen(page, "members-as-runner");
  await app.button("Leave this workspace").click();
  await app.press("Leave");

  await expect(page.getByText("Start with a workspace")).toBeVisible();
  expect(await names(api, shop, "members")).toEqual(["Test owner"]);
});
