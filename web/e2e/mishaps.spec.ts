import { once } from "node:events";
import { checkScreen, checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

test("a refusal names its field in the page's words, and marks it", async ({ app, page, api, shop }) => {
  const assertions = [{ from: "json", expr: "$.id", op: "exists" }];
  await app.open(await shop.addRequest("Order", { assertions }), "tests");
  await app.fill("Assertion 1 expression", "$.[");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("alert").filter({ hasText: "Not saved" })).toContainText("“Expression” of test 1 is not");
  await expect(app.field("Assertion 1 expression")).toHaveAttribute("aria-invalid", "true");
  await checkScreen(page, "refused-test");
  await app.button("Discard").click();
  await expect(app.field("Assertion 1 expression")).not.toHaveAttribute("aria-invalid");

  await api.define(shop.project, "key", "fake-key-value", { secret: true });
  await app.open(shop.project, "variables");
  await app.button("Replace key").click();
  const hosts = app.dialog().getByLabel("Hosts", { exact: true });
  await hosts.fill("not a host");
  await app.press("Save");
  await expect(app.dialog().getByRole("alert")).toContainText("Entry 1 of “Hosts” must be");
  await expect(hosts).toHaveAttribute("aria-invalid", "true");
  await checkScreen(page, "refused-host");
});

test("a store is green only after a test that it passes", async ({ app, page, shop, mock }) => {
  const vault = page.getByRole("listitem").filter({ hasText: "vault://" });
  let status = 403;
  mock.on("/v1/auth/token/lookup-self", (response) => response.writeHead(status).end('{"data": {}}'));
  await app.open(shop.workspace, "stores");
  await app.button("Connect Vault").click();
  await app.submit("Connect", { URL: mock.url, Token: "fake-wrong-token" });
  await expect(vault).toContainText("Not tested");

  await app.button("Test Vault").click();
  await expect(vault).toContainText("Test failed");
  await checkScreenAtBothWidths(page, "store-failed");

  status = 200;
  await app.button("Replace Vault").click();
  await app.submit("Replace", { Token: "fake-vault-token" });
  await expect(vault).toContainText("Not tested");
  await app.button("Test Vault").click();
  await expect(vault).toContainText("Test passed");
});

test("a cancelled import makes nothing", async ({ app, page, api, shop, mock }) => {
  const fetched = new Promise<{ closed: Promise<unknown> }>((resolve) =>
    mock.on("/spec.json", (response) => resolve({ closed: once(response, "close") })),
  );
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");
  await page.getByRole("radio", { name: "A URL" }).click();
  await app.fill("URL of the document", `${mock.url}/spec.json`);
  await app.press("Import");
  const { closed } = await fetched;

  await app.submit("Cancel");

  // The server gives up its fetch, so it can never have the document.
  await closed;
  expect(await api.list(`/workspaces/${shop.workspace.id}/projects`)).toMatchObject([{ name: "Shop" }]);
});

test("an invitation outlasts lost replies and a reload", async ({ app, page, shop }) => {
  await app.open(shop.workspace, "members");
  await app.button("Add a member").click();
  await app.fill("Name", "Kim");
  await app.fill("Email", "Kim@example.test");

  for (const { method, path } of [
    { method: "POST", path: /\/users$/ },
    { method: "PUT", path: /\/members\/.+/ },
  ]) {
    await page.route(path, async (route) => {
      if (route.request().method() !== method) return route.fallback();
      await route.fetch();
      await route.abort();
    });
    const cut = page.waitForEvent("requestfailed", (request) => request.method() === method);
    await app.press("Add");
    await cut;
    await expect(app.dialog().getByRole("alert")).toContainText("did not answer");
    await page.unroute(path);
  }
  await app.press("Add");
  const link = await app.field("Invitation link").inputValue();

  await page.context().clearCookies();
  await page.goto(link);
  await page.reload();
  await page.getByLabel("New password").fill("fake-first-password");
  await app.button("Continue").click();
  await expect(app.heading()).toHaveText("Shop");
  expect(await app.storage()).not.toContain(new URL(link).hash.slice(1));
});
