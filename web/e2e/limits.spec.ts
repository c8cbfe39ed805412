import type { Locator } from "@playwright/test";
import type { Api } from "./support/api";
import type { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import type { Shop } from "./support/shop";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

const sentence = ({ page }: App) => page.getByRole("status", { name: "What these limits allow" });
const tick = ({ page }: App, name: string) => page.getByRole("checkbox", { name, exact: true });
const onlySome = ({ page }: App, name: string) =>
  page.getByRole("radiogroup", { name }).getByRole("radio", { name: "Only some" }).click();

function edgesOf(locator: Locator) {
  return locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return { top, bottom };
  });
}

async function limitRunner(api: Api, { workspace }: Shop, limits: object) {
  const members = await api.list(`/workspaces/${workspace.id}/members`);
  const runner = members.find(({ role }) => role === "runner");
  await api.call("PUT", `/workspaces/${workspace.id}/members/${runner?.userId}`, { role: "runner", limits });
}

test("a token is limited by keyboard among many requests, and comes with its MCP settings", async ({
  app,
  page,
  api,
  shop,
}) => {
  const item = Array.from({ length: 5000 }, (_, index) => ({ name: `Order ${index}`, request: "{{baseUrl}}/orders" }));
  const schema = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";
  await api.post(`/workspaces/${shop.workspace.id}/import`, { info: { name: "Archive", schema }, item });
  const folder = await shop.addFolder("Refunds");
  const gateway = await api.post(`/projects/${shop.project.id}/gateways`, { name: "Front", url: "{{baseUrl}}" });
  await app.open(shop.workspace, "tokens");
  await app.button("New token").click();
  await app.fill("Name", "Agent");
  await tick(app, "Set limits").check();
  await expect(sentence(app)).toHaveText("Can send every saved request under any environment.");

  await onlySome(app, "Requests");
  await expect(sentence(app)).toHaveText("Can reach no request.");
  await expect(page.getByRole("listbox", { name: "Matches" }).getByRole("option")).toHaveCount(50);
  for (const name of ["Order 4999", "Refunds"]) {
    await page.getByRole("combobox", { name: /^Find a project/ }).fill(name);
    await expect(page.getByRole("listbox").getByRole("option", { name, selected: true })).toBeVisible();
    await page.keyboard.press("Enter");
  }
  await page.getByRole("combobox", { name: /^Find a project/ }).clear();
  await onlySome(app, "Environments");
  await tick(app, "Shop › Staging").check();
  await onlySome(app, "Methods");
  await tick(app, "GET").check();
  await tick(app, "POST").check();
  await tick(app, "Shop › Front").check();
  await page.getByLabel("A person must approve").selectOption("writes");
  const allowed =
    "Can send the request “Order 4999” and what is saved in the folder “Refunds” under “Staging” or no environment, " +
    "and call the gateway “Front”, with GET or POST only; a person must approve each write.";
  await expect(sentence(app)).toHaveText(allowed);
  await checkScreenOnTheWay(page, "limits-token");

  await app.press("Create");
  const token = await app.field("Token").inputValue();
  await page.getByRole("radio", { name: "A tool for each request" }).click();
  await checkScreenOnTheWay(page, "limits-mcp");
  await app.press("Copy MCP settings");
  await expect(page.getByText("MCP settings copied").first()).toBeVisible();
  expect(JSON.parse(await app.clipboard()).mcpServers.hushpost).toEqual({
    type: "http",
    url: `${new URL(page.url()).origin}/mcp?tools=requests`,
    headers: { Authorization: `Bearer ${token}` },
  });
  await app.submit("Done");
  await expect(page.getByRole("table", { name: "Tokens" })).toContainText(allowed);
  await checkScreenOnTheWay(page, "limits-tokens");

  const [stored] = await api.list(`/workspaces/${shop.workspace.id}/tokens`);
  expect(stored?.limits).toEqual({
    scopeIds: [expect.any(String), folder.id],
    environmentIds: [shop.staging.id],
    gatewayIds: [gateway.id],
    methods: ["GET", "POST"],
    approval: "writes",
  });
});

test("the dialog tells of writes that nobody approves, and of a gateway that the limits block", async ({
  app,
  page,
  api,
  shop,
}) => {
  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  const folder = await shop.addFolder("Models");
  await shop.addRequest("Complete", { folderId: folder.id });
  await api.post(`/projects/${shop.project.id}/gateways`, {
    name: "Chat",
    url: "{{baseUrl}}",
    folderId: folder.id,
    projectEnvironmentId: shop.production.id,
  });
  const confirmsAlone = "the caller can confirm their own writes under a protected environment";
  const warning = app.dialog().getByRole("alert");
  const scope = (name: RegExp) => page.getByRole("listbox").getByRole("option", { name });

  await page.setViewportSize({ width: 1280, height: 800 });
  await app.open(shop.workspace, "tokens");
  await app.button("New token").click();
  await tick(app, "Set limits").check();
  await expect(sentence(app)).toContainText(confirmsAlone);

  await onlySome(app, "Requests");
  await expect(sentence(app)).toHaveText("Can reach no request.");
  await checkScreenOnTheWay(page, "limits-low-window");
  const methods = await edgesOf(page.getByRole("radiogroup", { name: "Methods" }));
  const bar = await edgesOf(sentence(app));
  const dialog = await edgesOf(app.dialog());
  expect(methods.bottom).toBeLessThanOrEqual(bar.top);
  expect(dialog.bottom - bar.bottom).toBeLessThan(2);

  await tick(app, "Shop › Chat").check();
  await expect(warning).toContainText("will refuse every call, since these limits leave out its folder “Models”");
  await scope(/Complete/).click();
  await expect(warning).toContainText("will pass on only calls that match a request in reach");
  await scope(/^Models/).click();
  await expect(warning).toBeHidden();

  await onlySome(app, "Environments");
  await expect(warning).toContainText("these limits leave out its environment “Production”");
  await expect(sentence(app)).toContainText("the gateway “Chat” (blocked by these limits)");
  await expect(sentence(app)).not.toContainText(confirmsAlone);
  await app.button("Create").scrollIntoViewIfNeeded();
  await checkScreenOnTheWay(page, "limits-blocked-gateway");

  await tick(app, "Shop › Production").check();
  await expect(warning).toBeHidden();
  await expect(sentence(app)).toContainText(confirmsAlone);
  await onlySome(app, "Methods");
  await tick(app, "GET").check();
  await expect(sentence(app)).toContainText("with GET only.");
});

test("a gateway says that its folder and its environment are outside a member's limits", async ({
  app,
  page,
  api,
  shop,
}) => {
  const orders = await shop.addFolder("Orders");
  const models = await shop.addFolder("Models");
  const fields = { name: "Chat", url: "{{baseUrl}}", folderId: models.id, projectEnvironmentId: shop.production.id };
  const gateway = await api.post(`/projects/${shop.project.id}/gateways`, fields);
  await app.signIn(await shop.addMember("runner"));
  await limitRunner(api, shop, { scopeIds: [orders.id], gatewayIds: [gateway.id] });
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));

  await page.goto(`/gateways/${gateway.id}`);
  await expect(app.region("Base URL")).toContainText("a request saved in a folder outside your limits");
  await checkScreenOnTheWay(page, "limits-gateway");
  await app.tab("Settings");
  await expect(page.getByRole("combobox", { name: "Folder" })).toHaveText("A folder outside your limits");
  await checkScreenOnTheWay(page, "limits-gateway-settings");
  expect(asked.filter((url) => url.includes(models.id))).toEqual([]);

  await limitRunner(api, shop, { environmentIds: [shop.staging.id], gatewayIds: [gateway.id] });
  await app.tab("Overview");
  await expect(app.region("Base URL")).toContainText("under an environment outside your limits");
});

test("a member's deleted ids survive an edit, and a higher role asks before it drops the limits", async ({
  app,
  page,
  api,
  shop,
}) => {
  const folder = await shop.addFolder("Gone");
  await shop.addMember("runner");
  await limitRunner(api, shop, { scopeIds: [folder.id], environmentIds: [shop.production.id] });
  await api.call("DELETE", `/folders/${folder.id}`);
  await api.call("DELETE", `/environments/${shop.production.id}`);
  const storedLimits = async () => (await api.list(`/workspaces/${shop.workspace.id}/members`))[0]?.limits;

  await app.open(shop.workspace, "members");
  await app.button("Change the limits of Test runner").click();
  await tick(app, "Shop › Staging").check();
  await checkScreenOnTheWay(page, "limits-member");
  await app.submit("Save");
  await expect(page.getByRole("table", { name: "Members" })).toContainText(
    "Can reach no request (also listed: 2 deleted items).",
  );
  expect(await storedLimits()).toEqual({
    scopeIds: [folder.id],
    environmentIds: [shop.production.id, shop.staging.id],
  });

  await app.button("Change the role of Test runner").click();
  await app.dialog().getByLabel("Role", { exact: true }).selectOption("Editor");
  await expect(app.button("Save")).toBeDisabled();
  await checkScreenOnTheWay(page, "limits-drop");
  await tick(app, "Drop the limits").check();
  await app.submit("Save");
  expect(await storedLimits()).toBeNull();
});

test("saving a member's limits does not bring back a member who was removed meanwhile", async ({ app, api, shop }) => {
  await shop.addMember("runner");
  const members = `/workspaces/${shop.workspace.id}/members`;
  await app.open(shop.workspace, "members");
  await app.button("Change the limits of Test runner").click();
  await expect(app.dialog()).toBeVisible();

  const [runner] = await api.list(members);
  await api.call("DELETE", `${members}/${String(runner?.userId)}`);
  await app.button("Save").click();

  await expect(app.dialog()).toContainText("Test runner was removed or given another role meanwhile");
  expect(await api.list(members)).toEqual([]);
});

test("a member who is given limits is offered only what they allow", async ({ app, page, api, shop, mock }) => {
  const outer = await shop.addFolder("Outer");
  const request = await shop.addRequest("Orders", {
    folderId: outer.id,
    url: "{{baseUrl}}/{{stage}}",
    projectEnvironmentId: shop.production.id,
  });
  await api.post(`/projects/${shop.project.id}/releases`, { version: "1.0" });
  await app.signIn(await shop.addMember("runner"));
  await app.open(request);
  await expect(app.sendOptions()).toBeVisible();
  await app.button("Add override").click();
  await app.submit("Override", { Name: "stage", Value: "overridden" });

  await limitRunner(api, shop, { scopeIds: [request.id], environmentIds: [shop.staging.id] });
  await expect(app.outlook()).toContainText("Environment not allowed");
  await expect(app.button("Use Production")).toBeHidden();
  await checkScreenOnTheWay(page, "limits-environment");
  await app.button("Use Staging").click();
  await expect(app.outlook()).toContainText("Ready");
  await expect(app.button("Add override")).toBeHidden();
  await expect(app.sendOptions()).toBeHidden();
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/staging" }]);

  const refused: string[] = [];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await app.treeItem("Outer").click();
  await expect(page.getByText("Your limits reach only a part of this folder")).toBeVisible();
  await expect(page.getByRole("tab")).toHaveCount(0);
  await checkScreenOnTheWay(page, "limits-folder");

  await app.treeItem("Shop").click();
  await app.tab("My values");
  await expect(page.getByText("You have no values here")).toBeVisible();
  await expect(app.button("Add a value")).toBeHidden();
  await app.tab("Settings");
  await expect(app.field("Name")).toBeVisible();
  await expect(page.getByRole("link", { name: "Releases" })).toBeHidden();
  await app.button("Run").click();
  await expect(app.field("Iterations")).toBeVisible();
  await expect(app.button("Choose a file")).toBeHidden();
  await app.submit("Run");
  await expect.poll(() => mock.received).toHaveLength(2);
  expect(refused).toEqual([]);
});

test("a limited member asks, is denied, asks again and sends once", async ({
  app,
  page,
  api,
  shop,
  mock,
  colleague,
}) => {
  const request = await shop.addRequest("Cancel an order", {
    method: "DELETE",
    url: "{{baseUrl}}/orders/:id",
    path: [{ name: "id", input: true }],
  });
  await api.patch(`/environments/${shop.staging.id}`, { protected: true });
  await app.signIn(await shop.addMember("runner"));
  await limitRunner(api, shop, { approval: "writes" });
  const result = app.region("Result");

  async function askFor(orderId: string) {
    await app.fill("id", orderId);
    await expect(app.outlook()).toContainText(`/orders/${orderId}`);
    await app.button("Ask for approval").click();
    await expect(result).toContainText("Waiting for approval");
    return result.getByRole("link", { name: "Open the approval" }).getAttribute("href");
  }

  async function decide(path: string | null, decision: "approve" | "deny") {
    const status = await colleague.page.evaluate(
      async (url) => (await fetch(url, { method: "POST" })).status,
      `/api/v1${path}/${decision}`,
    );
    expect(status).toBe(200);
  }

  await colleague.open(shop.project);
  await app.open(request);
  const first = await askFor("41");
  await checkScreenOnTheWay(page, "approval-waiting");
  await decide(first, "deny");
  await expect(result).toContainText("Colleague denied it");

  await decide(await askFor("42"), "approve");
  await expect(result).toContainText("Colleague approved it");
  await app.fill("id", "43");
  await expect(result).toContainText("have changed since you asked");
  await expect(app.button("Send once")).toBeHidden();
  await app.fill("id", "42");
  await expect(app.button("Send once")).toBeVisible();
  await checkScreenOnTheWay(page, "approval-approved");
  expect(mock.received).toEqual([]);

  await app.button("Send once").click();
  await expect(app.outcome()).toContainText("200 OK");
  await expect(app.button("Ask for approval")).toBeVisible();
  expect(mock.received).toMatchObject([{ method: "DELETE", url: "/orders/42" }]);
});
