import type { Api, Thing } from "./support/api";
import { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import type { Shop } from "./support/shop";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

const PHONE = { width: 390, height: 844 };

const inbox = (app: App) => app.page.getByRole("button", { name: /^Approvals/ });
const decision = (app: App) => app.page.getByRole("status", { name: "Decision" });
const part = (app: App, name: string) => app.region("Request").getByRole("group", { name, exact: true });

/** A write under a protected environment, and an agent whose calls of it wait for a person. */
async function seedAgent(api: Api, shop: Shop, serverUrl: string) {
  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  await api.define(shop.project, "apiKey", "fake-key-of-the-shop", { secret: true });
  const folder = await shop.addFolder("Orders");
  const request = await shop.addRequest("Refund an order", {
    folderId: folder.id,
    projectEnvironmentId: shop.production.id,
    method: "POST",
    url: "{{baseUrl}}/orders/:id/refunds",
    path: [{ name: "id", input: true }],
    query: [
      { name: "reason", input: true },
      { name: "notify", value: "yes" },
    ],
    auth: { type: "bearer", token: "{{apiKey}}" },
    body: { type: "json", text: "{}", input: true },
    scripts: { post: "console.log('done')" },
  });
  const { token } = await api.post(`/workspaces/${shop.workspace.id}/tokens`, {
    name: "Support agent",
    role: "runner",
    limits: { approval: "writes" },
  });

  return async function call(inputs: object, approvalId?: unknown) {
    const reply = await fetch(`${serverUrl}/api/v1/requests/${request.id}/execute`, {
      method: "POST",
      headers: { Authorization: `Bearer ${String(token)}`, "Content-Type": "application/json" },
      body: JSON.stringify({ inputs, approvalId }),
    });
    expect(reply.status).toBe(201);
    return (await reply.json()) as Thing;
  };
}

async function openFromInbox(app: App) {
  await inbox(app).click();
  await app.dialog().getByRole("link").first().click();
  await expect(app.heading()).toHaveText("Refund an order");
}

test("a call waits in the inbox, a token's session cannot decide, and an editor's decision shows at once", async ({
  app,
  colleague,
  api,
  shop,
  server,
  mock,
}) => {
  const call = await seedAgent(api, shop, server.url);
  await Promise.all([app.open(shop.project), colleague.open(shop.project)]);
  await expect(inbox(app)).toBeHidden();

  const inputs = { path: { id: "42" }, query: { reason: "damaged" }, body: { amount: 1200 } };
  const { approvalId, requestId } = await call(inputs);
  await expect(inbox(app)).toHaveText("Approvals (1)");
  await inbox(app).click();
  await expect(app.dialog()).toContainText("Support agent · Shop · Production");
  await checkScreenOnTheWay(app.page, "approvals-inbox");
  await app.press("Done");

  await Promise.all([openFromInbox(app), openFromInbox(colleague)]);
  await expect(app.page.getByRole("definition")).toContainText([
    "Support agent Token",
    "Shop / Orders",
    "Production Protected",
    "path.id, query.reason, body",
  ]);
  await expect(part(app, "Path")).toHaveText("Path/orders/42/refundsCaller's input");
  await expect(part(app, "Query")).toHaveText("Queryreason=damagedCaller's inputnotify=yes");
  await expect(part(app, "Headers")).toContainText("Authorization: Bearer ********");
  await expect(app.page.getByText("Scripts run with this request")).toBeVisible();
  const toRequest = app.page.getByRole("link", { name: "Open the saved request" });
  await expect(toRequest).toHaveAttribute("href", `/requests/${String(requestId)}`);

  await app.button("Approve").click();
  await expect(app.page.getByRole("alert")).toContainText("a password or a link, and not with a token");
  await checkScreenOnTheWay(app.page, "approval-refused");

  await colleague.button("Approve").press("Enter");
  await expect(decision(colleague)).toBeFocused();
  await expect(decision(app)).toHaveText("Colleague approved this call. Its caller can now make it, once.");
  await expect(app.button("Approve")).toBeHidden();
  await expect(app.page.getByRole("alert")).toBeHidden();

  await call(inputs, approvalId);
  expect(mock.received.map(({ url }) => url)).toEqual(["/orders/42/refunds?reason=damaged&notify=yes"]);
});

test("on a phone, after a sign-in, nothing in a call is disguised, and a late decision is explained", async ({
  page,
  colleague,
  api,
  shop,
  server,
}) => {
  const call = await seedAgent(api, shop, server.url);
  const body = { a: "pay \u202eevil\u200b", b: " ".repeat(300), c: "x".repeat(3_000), d: "the very end" };
  const { approvalId } = await call({ path: { id: "7" }, query: { reason: "r".repeat(1_100) }, body });
  await call({ path: { id: "8" } });

  const phone = new App(page);
  const { email, password } = await shop.addMember("viewer", "Approver");
  await page.setViewportSize(PHONE);
  // Without the event stream, the page learns of the colleague's decision only from its own.
  await page.route("**/activity", () => {});

  async function signIn() {
    await phone.field("Email").fill(email);
    await page.getByLabel("Password", { exact: true }).fill(password);
    await phone.button("Sign in").click();
  }

  await page.goto(`/approvals/${String(approvalId)}`);
  await checkScreenOnTheWay(page, "approval-sign-in");
  await signIn();
  await expect(page.getByRole("alert")).toContainText("Deciding takes an editor or an owner of this workspace.");
  await expect(phone.button("Approve")).toBeHidden();

  const approver = (await api.list("/users")).find(({ name }) => name === "Approver") as Thing;
  await api.call("PUT", `/workspaces/${shop.workspace.id}/members/${approver.id}`, { role: "editor" });
  await phone.button("Sign in again").click();
  await signIn();

  await expect(part(phone, "Query")).toContainText("notify=yes");
  await expect(part(phone, "Body")).toContainText('"pay U+202EevilU+200B","b":"300 blank characters"');
  await expect(page.getByText(/^Not shown: [\d,]+ characters of this request$/)).toBeVisible();
  await checkScreenOnTheWay(page, "approval-phone");
  await phone.button("Approve").scrollIntoViewIfNeeded();
  await checkScreenOnTheWay(page, "approval-phone-end");
  await phone.button("Show more").click();
  await expect(part(phone, "Body")).toContainText("the very end");

  await colleague.open(shop.project);
  await openFromInbox(colleague);
  await colleague.button("Deny").click();
  await expect(colleague.region("Still waiting").getByRole("link")).toHaveCount(1);

  await phone.button("Approve").click();
  await expect(page.getByRole("alert")).toContainText("Your decision came too late, and changed nothing");
  await expect(decision(phone)).toHaveText("Colleague denied this call.");
  await checkScreenOnTheWay(page, "approval-late");
});

test("a gateway's call and its approval lead to each other", async ({ app, page, colleague, api, shop }) => {
  await shop.addRequest("Place an order", { method: "POST" });
  const gateway = await api.post(`/projects/${shop.project.id}/gateways`, {
    name: "Front",
    url: "{{baseUrl}}",
    projectEnvironmentId: shop.staging.id,
  });
  const { token } = await api.post(`/workspaces/${shop.workspace.id}/tokens`, {
    name: "Support agent",
    role: "runner",
    limits: { approval: "writes", gatewayIds: [gateway.id] },
  });
  const headers = { Authorization: `Bearer ${String(token)}` };
  const reply = fetch(`${String(gateway.baseUrl)}/orders?rush=yes`, { method: "POST", headers, body: "two hats" });

  await app.open(shop.project);
  await app.region("Gateways").getByRole("link").click();
  const toApproval = app.region("Recent calls").getByRole("link", { name: "Open the approval" });
  await expect(toApproval).toBeVisible();
  await checkScreenOnTheWay(page, "gateway-waiting");
  await toApproval.click();
  await expect(page.getByRole("definition")).toContainText(["A gateway", "The path, the query and the body"]);
  await checkScreenOnTheWay(page, "approval-gateway");

  await colleague.page.goto(new URL(page.url()).pathname);
  await colleague.button("Deny").click();
  expect((await reply).status).toBe(403);

  await page.getByRole("link", { name: "A gateway" }).click();
  await expect(app.heading()).toHaveText("Front");
});
