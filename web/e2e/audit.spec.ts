import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

test("the audit log tells actors, places and outcomes apart", async ({ app, page, api, shop, server }) => {
  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  const key = await api.define(shop.production, "key", "fake-audited-key", { secret: true });
  const namesake = await api.post(`/workspaces/${shop.workspace.id}/tokens`, { name: "Administrator", role: "owner" });
  await fetch(`${server.url}/api/v1/variables/${key.id}/reveal`, {
    method: "POST",
    headers: { Authorization: `Bearer ${namesake.token}` },
  });

  const refund = await shop.addRequest("Refund", { method: "POST", projectEnvironmentId: shop.production.id });
  const blocked = await api.post(`/requests/${refund.id}/execute`);
  await api.post(`/requests/${refund.id}/execute`, { confirm: true });
  await api.call("DELETE", `/executions/${blocked.id}`);
  await api.call("DELETE", `/environments/${shop.staging.id}`);

  const { email } = await shop.addMember("viewer");
  await page.request.post("/api/v1/sessions", { data: { email, password: "fake-wrong-password" } });

  await app.open(shop.workspace, "audit");
  const row = (did: string) => page.getByRole("row").filter({ hasText: did });
  await expect(row("Revealed a secret")).toContainText(/AdministratorService token.*keyin Shop \/ Production/);
  await expect(row("Created a secret")).toContainText("The server's administrator");
  await expect(row("Tried a request")).toContainText("Blocked");
  await expect(row("Sent a request")).toContainText("Completed");
  await expect(row("Tried to sign in")).toContainText(/Not signed in.*Failed/);
  await expect(row("by link, setting a password")).toContainText("Test viewer");
  await expect(row("Deleted an environment")).toContainText("Staging");
  await expect(row("Deleted a history record")).toContainText("Refund");
  await expect(row("Deleted a history record").getByRole("link")).toHaveCount(0);
  await checkScreen(page, "audit-log");

  await page.goto(`${server.url}/account/audit`);
  await expect(row("Revealed a secret")).toContainText(`Workspace: ${shop.workspace.name}`);
  await checkScreen(page, "audit-log-of-server");
});

test("the audit log has a run's start, and the deletes of a release and a file", async ({ app, page, api, shop }) => {
  const release = await api.post(`/projects/${shop.project.id}/releases`, { version: "1.0" });
  await api.call("DELETE", `/releases/${release.id}`);
  const upload = await api.post(`/projects/${shop.project.id}/uploads?name=order.json`);
  await api.call("DELETE", `/uploads/${upload.id}`);
  await shop.addRequest("Orders");
  await api.post(`/projects/${shop.project.id}/runs`);

  await app.open(shop.workspace, "audit");
  const row = (did: string) => page.getByRole("row").filter({ hasText: did });
  await expect(row("Deleted a release")).toContainText("1.0");
  await expect(row("Deleted a file")).toContainText("order.json");
  await row("Started a run").getByRole("link").click();
  await expect(app.heading()).toHaveText("Run of Shop");
});
