import { App } from "./support/app";
import { checkScreenAtBothWidths, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

test("a switch moves the whole project for one person, and edits no request", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const first = await shop.addRequest("First", { url: "{{baseUrl}}/{{stage}}" });
  await shop.addRequest("Second", { url: "{{baseUrl}}/{{stage}}/2" });
  await app.open(first);
  await app.pickEnvironment("Production");
  await app.send();
  await expect(app.outcome()).toContainText("Production");
  await expect(app.button("Save")).toBeDisabled();

  await page.reload();
  await app.treeItem("Second").click();
  await expect(app.heading()).toHaveText("Second");
  await expect(app.button("Environment: Production, switched for you")).toBeVisible();
  await app.send();

  await app.treeAction("Shop", "New request");
  await app.submit("Create", { Name: "Third" });
  await app.treeItem("First").click();
  await expect(app.heading()).toHaveText("First");
  await app.endSwitch();
  await app.send();

  expect(mock.received.map(({ url }) => url)).toEqual(["/production", "/production/2", "/staging"]);
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toMatchObject([
    first,
    { projectEnvironmentId: shop.staging.id },
    { name: "Third", projectEnvironmentId: shop.production.id },
  ]);
});

test("a switch reaches the user's other tabs", async ({ app, context, shop }) => {
  const request = await shop.addRequest("First");
  const other = new App(await context.newPage());
  await other.open(request);
  await app.open(request);
  await app.pickEnvironment("Production");
  await expect(other.button("Environment: Production, switched for you")).toBeVisible();
});

test("a request's own environment is saved with it, and a new request starts with the same", async ({
  app,
  api,
  shop,
}) => {
  await app.open(await shop.addRequest("First"));
  await app.pickEnvironmentForRequest("Production");
  await app.save();
  await app.treeAction("Shop", "New request");
  await app.submit("Create", { Name: "Second" });
  const selected = { projectEnvironmentId: shop.production.id };
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toMatchObject([selected, selected]);
});

test("environments are compared side by side, and a missing name is filled in", async ({ app, page, api, shop }) => {
  await api.define(shop.staging, "apiKey", "fake-staging-key", { secret: true });
  await app.open(shop.project, "environments");
  const row = page.getByRole("row", { name: /^apiKey/ });
  await expect(row).toContainText("********");
  await row.getByRole("button", { name: "Missing" }).click();
  await app.submit("Define", { Value: "fake-production-key" });
  await expect(row.getByRole("cell")).toHaveText(["********", "********"]);
  expect(await api.variables(shop.production)).toContainEqual(
    expect.objectContaining({ name: "apiKey", secret: true }),
  );
});

test("deleting an environment names the requests that select it, and marks a switch to it", async ({ app, shop }) => {
  const request = await shop.addRequest("List orders");
  await app.open(request);
  await app.pickEnvironment("Staging");
  await app.open(shop.staging);
  await app.button("Actions for this environment").click();
  await app.choose("Delete");
  await expect(app.dialog()).toContainText("1 variable");
  await expect(app.dialog().getByRole("listitem")).toHaveText(["List orders"]);
  await app.submit("Delete");
  await app.treeItem("List orders").click();
  await expect(app.button("Environment: Deleted, switched for you")).toBeVisible();
});

test("outputs are captured, set by hand and cleared", async ({ app, page, api, shop, mock }) => {
  mock.reply("/login", "application/json", '{"user":"ada"}');
  await app.open(await shop.addRequest("Log in", { url: "{{baseUrl}}/login" }), "captures");
  await app.fill("Capture 1 name", "user");
  await app.fill("Capture 1 expression", "$.user");
  await app.send();
  await app.tab("Captured");
  await expect(page.getByRole("row", { name: "user ada" })).toBeVisible();

  await app.treeItem("Shop").click();
  await app.tab("My values");
  await app.button("Add a value").click();
  const secret = app.dialog().getByRole("checkbox", { name: "Secret" });
  await app.dialog().getByRole("textbox", { name: "Name" }).fill("authToken");
  await expect(secret).toBeChecked();
  await expect(secret).toBeDisabled();
  await app.submit("Set", { Name: "mine", Value: "private" });
  await expect(page.getByRole("row", { name: /^mine private Staging By hand/ })).toBeVisible();
  await app.button("Clear user").click();
  await expect(app.button("Clear user")).toBeHidden();
  expect(await api.list(`/projects/${shop.project.id}/outputs`)).toMatchObject([{ name: "mine" }]);
  await app.button("Clear all values").click();
  await app.submit("Clear");
  await expect(page.getByText("You have no values here")).toBeVisible();
});

test("one control holds both levels, and a protected environment marks the send bar", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const shared = await api.post(`/workspaces/${shop.workspace.id}/environments`, { name: "Staging" });
  await api.define(shared, "region", "eu");
  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  await app.open(await shop.addRequest("Orders", { url: "{{baseUrl}}/{{stage}}/{{region}}" }));

  await app.pickEnvironment("Staging (workspace)");
  await expect(app.environment()).toHaveText("Staging · Staging (workspace)");
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/staging/eu" }]);

  await expect(page.locator(".send-bar")).toHaveCSS("background-image", "none");
  await app.pickEnvironment("Production");
  await expect(page.locator(".send-bar")).toHaveCSS("background-image", /repeating-linear-gradient/);
  await expect(app.outlook()).toContainText("Protected");
  await checkScreenAtBothWidths(page, "protected-bar");
  await app.environment().click();
  await checkScreenOnTheWay(page, "environment-menu");
});

test("a disabled value counts as missing, a literal one is marked, and resolved values follow the control", async ({
  app,
  page,
  api,
  shop,
}) => {
  await api.define(shop.staging, "greeting", "Hello {{you}}", { literal: true });
  await api.define(shop.production, "greeting", "Hello", { enabled: false });
  await app.open(shop.project, "environments");
  await page.getByRole("checkbox", { name: "Show only names that are missing" }).check();
  await expect(page.getByRole("rowheader")).toHaveText(["greeting"]);
  await expect(page.getByRole("cell")).toHaveText([/Literal$/, /Disabled$/]);

  await app.open(shop.project, "values");
  await app.pickEnvironment("Production");
  await expect(page.getByRole("button", { name: /^stage/ })).toContainText("production");
});
