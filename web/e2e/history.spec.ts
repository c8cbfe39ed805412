import type { Page } from "@playwright/test";
import type { Thing } from "./support/api";
import type { App } from "./support/app";
import { file } from "./support/files";
import { checkScreenAtBothWidths, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const SECRET = "fake-key-of-the-shop";

const attempts = (page: Page) => page.getByRole("list", { name: "History" }).getByRole("link");

// Away from UTC, so that a time which is read in the wrong zone shows.
test.use({ timezoneId: "Asia/Kolkata" });

/** As a `datetime-local` field takes it, which is nearly how Swedish spells it. */
async function localTimeIn(page: Page, minutes: number) {
  const time = await page.evaluate((ms) => new Date(Date.now() + ms).toLocaleString("sv"), minutes * 60_000);
  return time.replace(" ", "T").replace(/:\d\d$/, "");
}

async function chooseAction(app: App, action: string) {
  await app.button("Actions for this execution").click();
  await app.choose(action);
}

async function openExecution(app: App, execution: Thing) {
  await app.page.goto(`/executions/${execution.id}`);
  await expect(app.button("Actions for this execution")).toBeVisible();
}

test("a viewer searches and filters a live history, and the filter outlasts Back and a reload", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  mock.on("/customers/7", (response) => response.writeHead(404).end());
  const folder = await shop.addFolder("Customers and their addresses");
  const orders = await shop.addRequest("List orders");
  const customer = await shop.addRequest("Get a customer", { folderId: folder.id, url: "{{baseUrl}}/customers/7" });
  await api.post(`/requests/${orders.id}/execute`);
  await api.post(`/requests/${orders.id}/execute`, { projectEnvironmentId: shop.production.id });
  await api.post(`/requests/${customer.id}/execute`);
  await api.post(`/scopes/${shop.project.id}/execute`, { draft: { url: "{{baseUrl}}/mine" }, private: true });

  await app.open(shop.project, "history");
  await expect(attempts(page).first()).toContainText("Private");
  await checkScreenAtBothWidths(page, "history");

  await app.signIn(await shop.addMember("viewer"));
  await page.reload();
  await expect(attempts(page)).toHaveCount(3);
  await page.getByRole("searchbox", { name: "Search history" }).fill("ORDERS list");
  await expect(attempts(page)).toHaveCount(2);

  const choice = (name: string) => page.getByRole("combobox", { name, exact: true });
  await app.button("Filter").click();
  await choice("Environment").selectOption("Production");
  await choice("Time").selectOption("The last hour");
  await expect(attempts(page)).toHaveText([/Production/]);
  await checkScreenAtBothWidths(page, "history-filter");
  await page.keyboard.press("Escape");

  await api.post(`/requests/${orders.id}/execute`, { projectEnvironmentId: shop.production.id });
  await expect(attempts(page)).toHaveText([/Production/, /Production/]);
  await attempts(page).first().click();
  await expect(app.button("Actions for this execution")).toBeVisible();
  await expect(app.button("Send again")).toBeHidden();
  await page.goBack();
  await page.reload();
  await expect(attempts(page)).toHaveText([/Production/, /Production/]);

  await app.button("Filter").click();
  await choice("Person").selectOption("Me");
  await page.keyboard.press("Escape");
  await expect(page.getByText(/No execution fits the search “ORDERS list”, “Person: Me”/)).toBeVisible();
  await checkScreenOnTheWay(page, "history-no-match");
  await app.button("Remove Person: Me").click();
  await expect(attempts(page)).toHaveCount(2);

  await app.button("Filter").click();
  await choice("Status").selectOption("One code");
  await app.field("Code").fill("404");
  await page.keyboard.press("Escape");
  await app.button("Clear the filter").click();
  await app.button("Filter").click();
  await choice("Status").selectOption("4xx, client error");
  await app.field("URL contains").fill("/customers/");
  await expect(attempts(page)).toHaveText([/404.*Get a customer/]);

  await app.field("URL contains").fill("");
  await choice("Status").selectOption("Any");
  await choice("Time").selectOption("Between two times");
  await app.field("From").fill(await localTimeIn(page, -10));
  await app.field("Until").fill(await localTimeIn(page, -5));
  await expect(page.getByText(/No execution fits/)).toBeVisible();
  await app.field("Until").fill(await localTimeIn(page, 10));
  await expect(attempts(page)).toHaveCount(4);
  const from = await localTimeIn(page, 5);
  await app.field("From").fill(from);
  await expect(page.getByText(/No execution fits/)).toBeVisible();
  await page.reload();
  await app.button("Filter").click();
  await expect(app.field("From")).toHaveValue(from);

  await page.goto(`/requests/${orders.id}?environment=${shop.production.id}`);
  await expect(attempts(page)).toHaveCount(2);
});

test("two executions are compared with every digit, and what is equal is folded", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const lines = Array.from({ length: 30 }, (_, index) => `"line${index}":${index}`).join();
  const request = await shop.addRequest("Order", {
    url: "{{baseUrl}}/orders?stage={{stage}}&page=1",
    assertions: [{ from: "status", op: "eq", value: 200 }],
  });
  mock.reply("/orders", "application/json", `{"id":9007199254740992,${lines}}`);
  const first = await api.post(`/requests/${request.id}/execute`);
  mock.on("/orders", (response) => {
    response.writeHead(500, { "Content-Type": "application/json" }).end(`{"id":9007199254740993,${lines}}`);
  });
  const second = await api.post(`/requests/${request.id}/execute`, { projectEnvironmentId: shop.production.id });

  await app.open(shop.project, "history");
  await app.button("Choose two to compare").click();
  await page.getByRole("checkbox").first().check();
  await page.getByRole("checkbox").last().check();
  await checkScreenAtBothWidths(page, "history-choosing");
  await app.button("Compare").click();
  await expect(page).toHaveURL(`/compare/${first.id}/${second.id}`);

  await page.reload();
  const body = app.region("Response body");
  await expect(page.getByRole("row", { name: /^Status ≠/ })).toContainText(/200.*500/);
  await expect(body.locator(".cm-changedLine")).toHaveText([/"id": 9007199254740992,/, /"id": 9007199254740993,/]);
  await expect(app.region("Tests")).toContainText(/Passed.*Failed/);
  await expect(app.button("Request headers Same")).toHaveAttribute("aria-expanded", "false");
  await expect(body).not.toContainText("line10");
  await checkScreenAtBothWidths(page, "compare");
  await body.getByRole("button", { name: "Show all lines" }).click();
  await expect(body).toContainText("line10");

  await openExecution(app, first);
  await chooseAction(app, "Compare with the one before");
  await expect(page.getByText("No earlier execution of this request was found.", { exact: true })).toBeVisible();
  await openExecution(app, second);
  await checkScreenAtBothWidths(page, "execution");
  await chooseAction(app, "Compare with the one before");
  await expect(page).toHaveURL(`/compare/${first.id}/${second.id}`);
});

test("a runner sends an execution again under its own environment, and is told what differs", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const request = await shop.addRequest("Pay", {
    method: "POST",
    url: "{{baseUrl}}/{{stage}}/{{sku}}/:order",
    path: [{ name: "order", value: "", input: true }],
    query: [{ name: "state", value: "", enabled: false, input: true }],
    body: { type: "json", text: "{}", input: true },
  });
  const execution = await api.post(`/requests/${request.id}/execute`, {
    projectEnvironmentId: shop.production.id,
    overrides: [{ name: "sku", value: "A1" }],
    inputs: { path: { order: "a b" }, query: { state: "closed" }, body: { paid: true } },
  });
  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  await api.patch(`/requests/${request.id}`, { headers: [{ name: "X-Added", value: "later" }] });

  await app.signIn(await shop.addMember("runner"));
  await openExecution(app, execution);
  await app.button("Send again").click();
  await expect(app.dialog()).toContainText("The request has changed since");
  await expect(app.field("order")).toHaveValue("a b");
  await expect(app.field("state")).toHaveValue("closed");
  await expect(app.dialog().locator(".cm-changedLine")).toContainText(["x-added: later"]);
  await expect(app.button("Send")).toBeDisabled();
  await app.field("sku").fill("B7");
  await expect(app.button("Send")).toBeEnabled();
  await checkScreenAtBothWidths(page, "send-again");
  await app.press("Send");
  await expect(app.dialog()).toContainText("Send under Production?");

  await api.patch(`/requests/${request.id}`, { headers: [{ name: "X-Added", value: "unseen" }] });
  await app.press("Send");
  await expect(app.dialog()).toContainText("Nothing was sent");
  expect(mock.received).toHaveLength(1);

  await openExecution(app, execution);
  await app.button("Send again").click();
  await app.field("sku").fill("B7");
  await app.field("order").fill("17");
  await app.press("Send");
  await expect(app.dialog()).toContainText("Send under Production?");
  await app.press("Send");
  await expect(app.outcome()).toContainText(/200 OK.*Production/);
  expect(mock.received[1]).toMatchObject({
    url: "/production/B7/17?state=closed",
    headers: { "x-added": "unseen" },
    body: '{"paid":true}',
  });
  await expect(app.field("order")).toHaveValue("17");
});

test("an execution becomes a request, or is sent again without its own, and its text stays text", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  await api.define(shop.project, "apiKey", SECRET, { secret: true });
  const folder = await shop.addFolder("Orders", { auth: { type: "bearer", token: "{{apiKey}}" } });
  const request = await shop.addRequest("Create", {
    folderId: folder.id,
    method: "POST",
    url: "{{baseUrl}}/{{stage}}?n=1",
    headers: [{ name: "X-Copy", value: "{{apiKey}}" }],
    body: { type: "json", text: String.raw`{"note": "{{\apiKey}}"}` },
  });
  const execution = await api.post(`/requests/${request.id}/execute`, { projectEnvironmentId: shop.production.id });
  const expected = {
    method: "POST",
    url: "/production?n=1",
    body: '{"note": "{{apiKey}}"}',
    headers: { authorization: `Bearer ${SECRET}` },
  };

  await openExecution(app, execution);
  await chooseAction(app, "Make a request of it");
  await expect(app.dialog().getByRole("listitem")).toHaveText(["The header X-Copy"]);
  await app.submit("Done");
  await expect(app.field("URL")).toContainText("{{baseUrl}}/production");
  await app.send();
  expect(mock.received[1]).toMatchObject(expected);

  await api.call("DELETE", `/requests/${request.id}`);
  await openExecution(app, execution);
  await app.button("Send again").click();
  await expect(app.dialog()).toContainText("Left out: the header X-Copy.");
  await checkScreenOnTheWay(page, "send-again-recorded");
  await app.press("Send");
  await expect(app.outcome()).toContainText(/200 OK.*Production/);
  await expect(page).toHaveURL(/\/scratch\//);
  expect(mock.received[2]).toMatchObject(expected);
  expect(mock.received[2]?.headers).not.toHaveProperty("x-copy");

  const body = { type: "graphql", query: '{ stage(name: "{{stage}}") }', variables: "" };
  const ofScratch = await api.post(`/scopes/${shop.project.id}/execute`, {
    draft: { method: "POST", url: "{{baseUrl}}/graphql", body },
    projectEnvironmentId: shop.production.id,
    private: true,
  });
  await openExecution(app, ofScratch);
  await chooseAction(app, "Make a request of it");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/graphql");
  await app.send();
  expect(mock.received[4]).toMatchObject({ url: "/graphql", body: mock.received[3]?.body });
});

test("a failing row of a run has its number, and its values for whoever gave the file", async ({
  app,
  page,
  shop,
  mock,
}) => {
  mock.on("/sku-of-the-second", (response) => response.writeHead(404).end());
  await shop.addRequest("Get a product by its stock number", {
    url: "{{baseUrl}}/{{sku}}",
    assertions: [{ from: "status", op: "eq", value: 200 }],
  });
  await app.open(shop.project, "runs");
  await app.button("Run the project").click();
  await app.chooseFile("Choose a file", file("rows.csv", "sku;note\nA1;fine\n\nsku-of-the-second;gone\n"));
  await app.submit("Run");
  await expect(app.outcome()).toHaveText("Failed");

  const results = page.getByRole("list", { name: "Results" }).getByRole("link");
  await checkScreenAtBothWidths(page, "run-rows");
  await page.getByLabel("Only failures").check();
  await expect(results).toHaveText([/Row 2.*sku sku-of-the-second note gone/]);
  await results.click();
  await expect(page.getByText("Row 2 of your data file")).toBeVisible();
  await page.goBack();
  await expect(results).toHaveCount(1);
  await results.click();
  await page.getByRole("link", { name: "Its run" }).click();
  await expect(results).toHaveCount(1);
  expect(await app.storage()).not.toContain("sku-of-the-second");

  await page.reload();
  await expect(results).toHaveText([/Row 2/]);
  await expect(results).not.toContainText("sku-of-the-second");
  await page.getByRole("link", { name: "All runs" }).click();
  await checkScreenAtBothWidths(page, "runs");
});
