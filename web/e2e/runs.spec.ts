import type { ServerResponse } from "node:http";
import { file } from "./support/files";
import { checkScreen, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

test("a run shows its warnings, and each row its folders", async ({ app, page, api, shop }) => {
  await api.define(shop.project, "sku", "default");
  const users = await shop.addFolder("Users");
  const orders = await shop.addFolder("Orders");
  const drafts = await shop.addFolder("Drafts", { parentId: orders.id });
  await shop.addRequest("Create", { folderId: users.id, url: "{{baseUrl}}/{{sku}}" });
  await shop.addRequest("Create", { folderId: drafts.id, scripts: { post: 'pm.execution.setNextRequest("Typo");' } });

  await app.open(shop.project, "runs");
  await app.button("Run the project").click();
  await app.chooseFile("Choose a file", file("rows.csv", "SKU\nA1\n"));
  await app.submit("Run");

  const warnings = page.getByRole("group", { name: "Warnings" });
  await expect(warnings).toContainText("SKU");
  await expect(warnings).toContainText("Typo");
  const rows = page.getByRole("list", { name: "Results" }).getByRole("link");
  await expect(rows).toHaveText([/Users \/ Create/, /Orders \/ Drafts \/ Create/]);
  await checkScreen(page, "run-warnings");

  await page.getByRole("link", { name: "All runs" }).click();
  await expect(page.getByRole("list", { name: "Runs" })).toContainText("2 warnings");
});

test("a run that ended early gives the reason", async ({ app, page, api, shop }) => {
  await shop.addRequest("Fails", { assertions: [{ from: "status", op: "eq", value: 404 }] });
  await shop.addRequest("Never sent");
  const run = await api.post(`/projects/${shop.project.id}/runs`, { bail: true });

  await page.goto(`/runs/${run.id}`);
  await expect(app.outcome()).toHaveText("Failed");
  await expect(page.getByText("Ended early: it stopped at the first failure")).toBeVisible();
  await checkScreen(page, "run-reason");

  await page.getByRole("link", { name: "All runs" }).click();
  await expect(page.getByRole("list", { name: "Runs" })).toContainText("it stopped at the first failure");
  await checkScreen(page, "runs-with-reason");
});

test.describe("while a run waits for the answer to a POST", () => {
  let payment: ServerResponse;

  test.beforeEach(async ({ app, page, shop, mock }) => {
    mock.on("/pay", (response) => (payment = response));
    await shop.addRequest("Pay", { method: "POST", url: "{{baseUrl}}/pay", settings: { timeoutMs: 120_000 } });
    await shop.addRequest("Never sent");
    await app.open(shop.project, "runs");
    await app.button("Run the project").click();
    await app.submit("Run");
    await expect(page.getByRole("progressbar")).toBeVisible();
    await expect.poll(() => mock.received).toHaveLength(1);
  });

  test("cancelling it counts that request once it is answered", async ({ app, page, mock }) => {
    await app.button("Cancel the run").click();
    await expect(page.getByText("Stopping: someone cancelled it")).toBeVisible();
    await checkScreenOnTheWay(page, "run-stopping");

    payment.end();
    await expect(page.getByText("Ended early: someone cancelled it")).toBeVisible();
    await expect(page.getByRole("list", { name: "Results" }).getByRole("link")).toHaveText([/Pay/]);
    expect(mock.received).toHaveLength(1);
    await checkScreen(page, "run-cancelled");

    await page.getByRole("link", { name: "All runs" }).click();
    await expect(page.getByRole("list", { name: "Runs" })).toContainText("1 request · someone cancelled it");
  });

  test("Stop now is offered after a cancel, and ends it without the answer", async ({ app, page, mock }) => {
    await expect(app.button("Stop now")).toBeHidden();
    await app.button("Cancel the run").click();
    await expect(app.outcome()).toBeFocused();
    await app.button("Stop now").click();

    await expect(page.getByText("Ended early: someone cancelled it")).toBeVisible();
    await expect(page.getByRole("list", { name: "Results" }).getByRole("link")).toHaveText([/Cancelled.*Pay/]);
    await expect(app.button("Stop now")).toBeHidden();
    await expect(app.outcome()).toBeFocused();
    await expect(page.getByRole("definition").first()).toHaveText("1 of 2 1 cancelled");
    expect(mock.received).toHaveLength(1);
    await checkScreen(page, "run-stopped");

    await page.getByRole("link", { name: "All runs" }).click();
    await expect(page.getByRole("list", { name: "Runs" })).toContainText("1 failed or cancelled");
  });

  test("a server stop is given as the reason, without a reload", async ({ page, server }) => {
    await server.restart(() => payment.end());

    await expect(page.getByText("Ended early: the server stopped")).toBeVisible();
    await expect(page.getByRole("list", { name: "Results" }).getByRole("link")).toHaveText([/Pay/]);
    await checkScreen(page, "run-server-stopped");
  });
});
