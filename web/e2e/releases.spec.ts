import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

test("an environment that a release does not know is flagged before and after a send", async ({
  app,
  page,
  api,
  shop,
}) => {
  await api.post(`/projects/${shop.project.id}/releases`, { version: "1.0" });
  const copy = await api.post(`/environments/${shop.staging.id}/duplicate`, { name: "Staging copy" });
  await app.open(await shop.addRequest("Orders", { projectEnvironmentId: copy.id }));
  await app.chooseTagsAndRelease();
  await app.dialog().getByLabel("Release").selectOption("1.0");
  await app.submit("Use");

  await expect(page.getByTitle("Show the preview")).toContainText("Release mismatch");
  await expect(page.getByText("Ready")).toBeHidden();
  await checkScreen(page, "release-mismatch");
  await app.send();
  await expect(page.getByRole("group", { name: "Warnings" })).toContainText(/Release mismatch.*Staging copy/);
});

test.describe("with two releases that hold a plain value and a secret", () => {
  const NAMED = ["1.1 of Shop", "1.0 of Shop"];

  test.beforeEach(async ({ app, api, shop }) => {
    await api.define(shop.staging, "key", "fake-released-key", { secret: true });
    await api.post(`/projects/${shop.project.id}/releases`, { version: "1.0" });
    await api.post(`/projects/${shop.project.id}/releases`, { version: "1.1" });
    await api.define(shop.staging, "later", "in no release");
    await app.open(shop.staging, "variables");
  });

  test("locking the value asks first", async ({ app, page, api, shop }) => {
    const stage = async () => (await api.variables(shop.staging)).find(({ name }) => name === "stage");
    await app.button("Make stage secret").click();
    await expect(app.dialog().getByRole("listitem")).toHaveText(NAMED);
    await checkScreen(page, "lock-in-releases");
    await app.submit("Cancel");
    expect(await stage()).toMatchObject({ secret: false });

    await app.button("Make stage secret").click();
    await app.submit("Make secret");
    await expect.poll(stage).toMatchObject({ secret: true });
  });

  test("locking a newer value does not ask", async ({ app }) => {
    await app.button("Make later secret").click();
    await expect(app.button("Make later plain")).toBeVisible();
  });

  test("deleting the secret names the releases", async ({ app, page }) => {
    await app.button("Actions for key").click();
    await app.choose("Delete");
    await expect(app.dialog()).toContainText("This breaks 2 releases");
    await expect(app.dialog().getByRole("listitem")).toHaveText(NAMED);
    await checkScreen(page, "delete-secret-in-releases");
  });

  test("deleting the secret's environment names the releases", async ({ app }) => {
    await app.button("Actions for this environment").click();
    await app.choose("Delete");
    await expect(app.dialog().getByRole("listitem")).toHaveText(NAMED);
  });

  test("editing the secret names the releases once its value would change", async ({ app, page }) => {
    await app.button("Replace key").click();
    await app.fill("Description", "For the payment API");
    await expect(app.dialog().getByRole("alert")).toBeHidden();

    await app.fill("Value", "fake-rotated-key");
    await expect(app.dialog()).toContainText("This changes 2 releases");
    await checkScreen(page, "replace-secret-in-releases");
  });
});
