import { COMPLETION } from "./support/completion";
import { checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

test("names are painted and completed while typing", async ({ app, page, api, shop }) => {
  await api.define(shop.project, "apiKey", "fake-api-key-value", { secret: true });
  await app.open(await shop.addRequest("Order"));
  await app.fill("URL", "{{baseUrl}}/{{apiKey}}/{{nothing}}/{{$uuid}}/");
  await expect(app.name("baseUrl")).toHaveAttribute("data-state", "resolved");
  await expect(app.name("apiKey")).toHaveAttribute("data-state", "secret");
  await expect(app.name("nothing")).toHaveAttribute("data-state", "unresolved");
  await expect(app.name("$uuid")).toHaveAttribute("data-state", "generated");

  await page.keyboard.type("{{stag");
  await expect(page.locator(COMPLETION)).toHaveText("stagestaging");
  await page.keyboard.press("Enter");
  await expect(app.field("URL")).toHaveText(/\/\{\{stage\}\}$/);
});

test("hover shows the value, the winner, and what is shadowed or disabled", async ({ app, api, shop }) => {
  const request = await shop.addRequest("Order", { url: "{{baseUrl}}/{{stage}}" });
  await api.define(request, "stage", "local", { enabled: false });
  await api.define(shop.workspace, "stage", "default");
  await app.open(request);
  await expect(app.name("stage")).toHaveAttribute("data-state", "resolved");
  await app.name("stage").hover();
  await expect(app.card("stage").getByRole("listitem")).toHaveText([
    /Order · request.*Disabled.*local/,
    /Staging · project environment.*Wins.*staging/,
    /Acme · workspace.*Shadowed.*default/,
  ]);
  await app.card("stage").getByRole("link", { name: "Staging" }).click();
  await expect(app.heading()).toHaveText("Staging");
});

test("the caret opens a name's card, and the keyboard takes its suggestion", async ({ app, page, shop }) => {
  await app.open(await shop.addRequest("Order", { url: "{{baseUrl}}/{{Stage}}" }));
  await expect(app.name("Stage")).toHaveAttribute("data-state", "unresolved");
  await app.field("URL").press("End");
  await page.keyboard.press("ArrowLeft");
  await expect(app.card("Stage")).toBeVisible();
  await page.keyboard.press("Alt+ArrowDown");
  await expect(app.card("Stage").getByRole("button", { name: "Use stage" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/{{stage}}");
  await expect(app.field("URL")).toBeFocused();
  await expect(page.getByText("Ready")).toBeVisible();
});

test("an unresolved name blocks the send, and is defined in a chosen scope", async ({ app, api, shop, mock }) => {
  await app.open(await shop.addRequest("Order", { url: "{{baseUrl}}/{{orderId}}" }));
  await app.send("Blocked");
  await expect(app.region("Result")).toContainText("Nothing was sent");
  expect(mock.received).toEqual([]);

  await app.button("Define").click();
  await app.dialog().getByLabel("Scope").selectOption("Project environment: Staging");
  await expect(app.dialog().getByRole("checkbox", { name: "Secret" })).not.toBeChecked();
  await app.submit("Define", { Value: "42" });
  await expect(app.name("orderId")).toHaveAttribute("data-state", "resolved");
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/42" }]);
  expect(await api.variables(shop.staging)).toContainEqual(expect.objectContaining({ name: "orderId", value: "42" }));
});

test("a name that stands for a folder's bearer token is defined as a secret", async ({ app, api, shop }) => {
  const folder = await shop.addFolder("Billing", { auth: { type: "bearer", token: "{{billing}}" } });
  await app.open(await shop.addRequest("Bill", { folderId: folder.id }));
  await app.button("Define").click();
  await checkScreenAtBothWidths(app.page, "define-credential");
  await app.submit("Define", { Value: "fake-billing-token" });
  expect(await api.variables(shop.project)).toContainEqual(expect.objectContaining({ name: "billing", secret: true }));
});

test("an override serves one send, and is stored nowhere", async ({ app, api, shop, mock }) => {
  const request = await shop.addRequest("Order", { url: "{{baseUrl}}/{{orderId}}" });
  await app.open(request);
  await app.button("Override once").click();
  await app.submit("Override", { Value: "one-off-value" });
  await expect(app.region("What will be sent")).toContainText("/one-off-value");
  expect(await app.storage()).not.toContain("one-off-value");

  await app.send();
  await app.send("Blocked");
  expect(mock.received).toMatchObject([{ url: "/one-off-value" }]);
  expect(await app.storage()).not.toContain("one-off-value");
  expect(JSON.stringify(await api.list(`/requests/${request.id}/executions`))).not.toContain("one-off-value");
  expect(await api.variables(request)).toEqual([]);
});

test("a name that another request captures leads to that request", async ({ app, page, shop }) => {
  await shop.addRequest("Log in", { captures: [{ name: "code", from: "status" }] });
  await app.open(await shop.addRequest("Order", { url: "{{baseUrl}}/{{code}}" }));
  await page.getByRole("link", { name: "Send “Log in” first" }).click();
  await expect(app.heading()).toHaveText("Log in");
  await app.send();
  await app.treeItem("Order").click();
  await expect(app.region("Why these values")).toContainText(/code.*200.*My values/);
});
