import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

const jsonBody = (quantity: number) => ({ type: "json", text: `{\n  "item": "tea",\n  "quantity": ${quantity}\n}` });

test("a colleague's save is shown line by line, and restoring the version before keeps my edits", async ({
  app,
  page,
  colleague,
  api,
  shop,
}) => {
  const request = await shop.addRequest("Order", { method: "POST", body: jsonBody(1) });
  await Promise.all([app.open(request), colleague.open(request)]);
  await app.tab("Docs");
  await app.describe("Not saved yet");
  await app.tab("Versions");

  await colleague.fill("JSON body", jsonBody(200).text);
  await colleague.pickEnvironmentForRequest("Production");
  await colleague.save();

  const versions = page.getByRole("list", { name: "Versions" });
  await expect(versions.getByRole("button", { name: /^Version 2/ })).toContainText(
    /Project environment and Body.*Colleague/,
  );
  await expect(versions.getByRole("deletion")).toHaveText(["Project environment: Staging", '"quantity": 1']);
  await expect(versions.getByRole("insertion")).toHaveText(["Project environment: Production", '"quantity": 200']);
  await checkScreen(page, "versions");

  await versions.getByRole("button", { name: /^Version 1/ }).click();
  await page.getByRole("radio", { name: "Compared with now" }).click();
  await expect(versions.getByRole("insertion")).toHaveText(["Project environment: Staging", '"quantity": 1']);
  await page.emulateMedia({ colorScheme: "dark" });
  await checkScreen(page, "versions");

  await app.button("Restore version 1").click();
  await expect(versions.getByRole("button", { name: /^Version 3 Current/ })).toBeVisible();
  await app.tab("Docs");
  await expect(app.field("Description")).toHaveValue("Not saved yet");
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({
    body: jsonBody(1),
    projectEnvironmentId: shop.staging.id,
    description: "Not saved yet",
  });
});

test("a secret's versions say who changed its value, and a refused restore says why", async ({
  colleague,
  api,
  shop,
}) => {
  const { page } = colleague;
  const secret = await api.define(shop.workspace, "oldKey", "fake-first-secret", { secret: true });
  await api.patch(`/variables/${secret.id}`, { name: "key" });
  await api.define(shop.workspace, "oldKey", "taken");

  await colleague.open(shop.workspace, "variables");
  await colleague.button("Replace key").click();
  await colleague.submit("Save", { Value: "fake-second-secret" });
  await expect(page.getByRole("table", { name: "Variables" })).toContainText("Set by Colleague on");

  await colleague.button("Actions for key").click();
  await colleague.choose("Versions");
  await expect(colleague.dialog()).toContainText(
    /Colleague changed the secret's value.*Restore leaves the value alone/,
  );
  await checkScreen(page, "secret-versions");

  await page.getByRole("button", { name: /^Version 1/ }).click();
  await colleague.press("Restore version 1");
  await expect(colleague.dialog().getByRole("alert")).toContainText(/Not restored.*oldKey/);
  expect(await page.content()).not.toMatch(/fake-(first|second)-secret/);
});

test("a viewer reads older pages of versions, and is not offered Restore", async ({ app, page, api, shop }) => {
  for (let edit = 2; edit <= 22; edit++)
    await api.patch(`/projects/${shop.project.id}`, { description: `Edit ${edit}` });
  await app.signIn(await shop.addMember("viewer"));
  await app.open(shop.project, "versions");

  await expect(app.button("Show older")).toBeVisible();
  await page.getByRole("button", { name: /^Version 3 / }).click();
  await expect(page.getByRole("deletion")).toHaveText("Description: Edit 2");
  await expect(page.getByRole("button", { name: /^Version 1 Created/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /^Restore/ })).toHaveCount(0);
});
