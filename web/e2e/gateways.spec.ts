import type { Thing } from "./support/api";
import type { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import { ADMIN_TOKEN } from "./support/server";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

const SECRET = "fake-key-of-the-shop";

const calls = (app: App) => app.page.getByRole("list", { name: "Calls" }).getByRole("listitem");

async function openGateway(app: App, project: Thing, name: string) {
  await app.open(project);
  await app.region("Gateways").getByRole("link", { name }).click();
  await expect(app.heading()).toHaveText(name);
}

function callGateway(gateway: Thing, tail: string, init: RequestInit = {}) {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, ...init.headers };
  return fetch(String(gateway.baseUrl) + tail, { ...init, headers });
}

test("a gateway is made, changed, copied, deleted and restored, and a colleague sees it", async ({
  app,
  page,
  colleague,
  api,
  shop,
  mock,
}) => {
  await shop.addFolder("Models");
  await Promise.all([app.open(shop.project), colleague.open(shop.project)]);
  await app.button("Actions for this project").click();
  await app.choose("New gateway");
  await app.dialog().getByLabel("Folder").selectOption("Models");
  await app.dialog().getByLabel("Project environment").selectOption("Staging");
  await checkScreenOnTheWay(page, "gateway-new");
  await app.submit("Create", { Name: "Chat" });
  await expect(app.region("Base URL")).toContainText(
    "It passes a call on to {{baseUrl}} under Staging if it has the method and the path of a request saved in the folder “Models”",
  );

  await app.region("Base URL").getByRole("button", { name: "Copy" }).click();
  await expect.poll(app.clipboard).toMatch(/^http:.*\/gateway\/[\w-]+$/);
  const baseUrl = await app.clipboard();
  const lines = app.region("Lines to paste");
  await lines.getByRole("radio", { name: "Anthropic, Node" }).click();
  await expect(lines).toContainText(`baseURL: "${baseUrl}",`);
  await lines.getByRole("radio", { name: "OpenAI, Python" }).click();
  await expect(lines).toContainText(`base_url="${baseUrl}/v1",`);

  await expect(colleague.region("Gateways")).toContainText("Chat");
  await checkScreenOnTheWay(colleague.page, "gateway-list");
  await colleague.region("Gateways").getByRole("link").click();
  await colleague.tab("Settings");
  await api.define(shop.project, "modelsUrl", `${mock.url}/v1`);
  await colleague.fill("URL", "{{modelsUrl}}");
  await colleague.page.getByLabel("Lets through").selectOption("Any call below the URL");
  await checkScreenOnTheWay(colleague.page, "gateway-settings");
  await colleague.save();
  await expect(app.region("Base URL")).toContainText("whatever its method and path");
  await expect(lines).toContainText(`base_url="${baseUrl}",`);

  await app.tab("Versions");
  await expect(app.region("Versions")).toContainText("Colleague");
  await app.button("Actions for this gateway").click();
  await app.choose("Duplicate");
  await app.submit("Duplicate");
  await expect(app.heading()).toHaveText("Chat copy");

  await app.button("Actions for this gateway").click();
  await app.choose("Delete");
  await app.submit("Delete");
  await expect(app.region("Gateways").getByRole("link")).toHaveCount(1);
  await app.button("Undo").click();
  await expect(app.heading()).toHaveText("Chat copy");

  await shop.addRequest("Orders");
  await app.open(shop.staging);
  await app.button("Actions for this environment").click();
  await app.choose("Delete");
  await expect(app.dialog()).toContainText("Selected by 1 request, which will be left without it");
  await expect(app.dialog()).toContainText("Selected by 2 gateways, which will pass nothing on");
  await checkScreenOnTheWay(page, "gateway-delete-environment");
  await app.submit("Delete");

  const gateways = await api.list(`/projects/${shop.project.id}/gateways`);
  const gateway = gateways.find(({ name }) => name === "Chat") as Thing;
  await colleague.tab("Overview");
  expect((await callGateway(gateway, "/models")).status).toBe(403);
  await colleague.button("Keep none").click();
  await expect(colleague.button("Keep none")).toBeHidden();
  expect((await callGateway(gateway, "/models")).status).toBe(200);
});

test("a refused call appears live, and is saved as a request in which the caller's text stays text", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  await api.define(shop.project, "apiKey", SECRET, { secret: true });
  const folder = await shop.addFolder("Models", { auth: { type: "bearer", token: "{{apiKey}}" } });
  const place = { folderId: folder.id, projectEnvironmentId: shop.staging.id };
  const gateway = await api.post(`/projects/${shop.project.id}/gateways`, {
    name: "Chat",
    url: "{{baseUrl}}/v1/",
    ...place,
  });
  await openGateway(app, shop.project, "Chat");
  await expect(app.region("Recent calls")).toContainText("None yet");

  const tail = "/chat?q=%7B%7BapiKey%7D%7D&plus=a+b&flag";
  const body = String.raw`{"a": "{{apiKey}} {{ $uuid }} {{\\apiKey}}"}`;
  const init = { method: "POST", body, headers: { "Content-Type": "application/json", "X-Note": "{{apiKey}}" } };
  expect((await callGateway(gateway, tail, init)).status).toBe(403);
  await expect(calls(app)).toContainText(["Blocked"]);
  await checkScreenOnTheWay(page, "gateway");

  await calls(app).getByRole("link").click();
  await expect(page.getByText("Gateway", { exact: true })).toBeVisible();
  await expect(page.getByText("Request deleted")).toBeHidden();
  await checkScreenOnTheWay(page, "gateway-execution");
  await page.getByRole("link", { name: "Open the gateway" }).click();
  await calls(app).getByRole("button", { name: "Save as request" }).click();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/v1/chat");
  await expect(app.outlook()).toContainText("Ready");
  await app.send();

  const [saved] = await api.list(`/projects/${shop.project.id}/requests`);
  expect(saved).toMatchObject({ name: "POST /chat", auth: { type: "inherit" }, ...place });
  expect((await callGateway(gateway, tail, init)).status).toBe(200);
  const [fromRequest, fromGateway] = mock.received;
  expect(fromRequest).toEqual(fromGateway);
  expect(fromRequest).toMatchObject({
    url: `/v1${tail}`,
    body,
    headers: { authorization: `Bearer ${SECRET}`, "x-note": "{{apiKey}}" },
  });

  await openGateway(app, shop.project, "Chat");
  await expect(calls(app)).toContainText(["Open the request", "Save as request"]);
  await expect(calls(app).first().getByRole("button")).toBeHidden();
  await calls(app).getByRole("button", { name: "Save as request" }).click();
  await expect(page).toHaveURL(new RegExp(`/requests/${saved?.id}`));
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toHaveLength(1);

  await api.post(`/scopes/${folder.id}/execute`, { draft: { url: "{{baseUrl}}/unsaved" } });
  await app.open(shop.project, "history");
  const history = page.getByRole("list", { name: "History" });
  await expect(history.getByText("Gateway", { exact: true })).toHaveCount(2);
  await checkScreenOnTheWay(page, "gateway-history");
  await history.getByRole("link", { name: /\/unsaved/ }).click();
  await expect(page.locator(".badge", { hasText: "Unsaved request" })).toBeVisible();
});

test("a new gateway starts with the environment in use, unless that is protected", async ({ app, page, api, shop }) => {
  await shop.addFolder("Models");
  await app.open(shop.project);
  await app.pickEnvironment("Production");
  await app.button("Actions for this project").click();
  await app.choose("New gateway");
  const choice = app.dialog().getByLabel("Project environment");
  await expect(choice).toHaveValue(shop.production.id);

  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  await expect(choice).toContainText("Production (protected)");
  await expect(choice).toHaveValue("");
  await choice.selectOption("Production (protected)");
  await expect(choice).toHaveValue(shop.production.id);
  await checkScreenOnTheWay(page, "gateway-new-protected");
});
