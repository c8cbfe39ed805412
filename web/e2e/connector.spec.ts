import { execFileSync } from "node:child_process";
import type { App } from "./support/app";
import { test } from "./support/connector";
import { checkScreenOnTheWay } from "./support/screens";
import { expect } from "./support/test";

const commandBox = (app: App) => app.page.getByRole("group", { name: "Command to connect" });
const portOf = (url: string) => new URL(url).port;
const commandFor = (serverUrl: string, allow: string) => `hushpost connect --url ${serverUrl} --allow ${allow}`;

async function copyCommand(app: App) {
  await commandBox(app).getByRole("button", { name: "Copy" }).click();
  await expect(app.page.locator(".toast").last()).toContainText("Command copied");
  return app.clipboard();
}

test("a local URL leads from the preview's refusal to a send through my machine", async ({
  app,
  page,
  server,
  shop,
  mock,
  connect,
}) => {
  await app.open(await shop.addRequest("Orders"));
  await expect(app.region("Result")).toContainText("The server may not reach this address");
  await expect(app.region("Result").getByText(/hushpost connect/)).toHaveCount(1);
  await expect(app.outlook()).toContainText("1 problem");
  await checkScreenOnTheWay(page, "connector-offered");
  const command = await copyCommand(app);
  expect(command).toBe(commandFor(server.url, portOf(mock.url)));

  await app.button("Send from my machine").click();
  await expect(app.region("Result")).toContainText("Your machine is not connected");
  await expect(commandBox(app)).toContainText(command);
  await checkScreenOnTheWay(page, "connector-missing");

  const connector = connect(command);
  await expect(app.outlook()).toContainText("Ready");
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/orders" }]);
  await expect(app.outcome()).toContainText("From Administrator's machine");
  await app.tab("Timing");
  await expect(app.region("Connection")).toContainText("Administrator's machine");
  await checkScreenOnTheWay(page, "connector-sent");

  await connector.stop();
  await expect(app.outlook()).toContainText("1 problem");
  await app.tab("Preview");
  await expect(app.region("Result")).toContainText("Your machine is not connected");
});

test("a blocked send shows the command, and says when the connector is there", async ({ app, shop, mock, connect }) => {
  await app.open(await shop.addRequest("Orders"));
  await app.send("Blocked");
  await app.button("Send from my machine").click();
  await expect(app.outlook()).toContainText("1 problem");
  await app.send("Blocked");
  await expect(app.region("Result").getByRole("alert")).toContainText(/Nothing was sent.*not connected/);

  connect(await copyCommand(app));
  await expect(app.region("Result")).toContainText("Your machine is connected now. Send again.");
  expect(mock.received).toEqual([]);
});

test("a port that the connector does not allow shows the command that would", async ({
  app,
  page,
  server,
  shop,
  mock,
  connect,
}) => {
  connect(commandFor(server.url, portOf(server.url)));
  await app.open(await shop.addRequest("Orders"));
  await app.sendFrom("My machine");
  await expect(app.outlook()).toContainText("Ready");

  await app.send("Blocked");
  await expect(app.region("Result")).toContainText("Your connector does not allow this address");
  expect(await copyCommand(app)).toBe(commandFor(server.url, portOf(mock.url)));
  expect(mock.received).toEqual([]);
  await checkScreenOnTheWay(page, "connector-refuses");
});

test("a host with a shell's characters is left out of the command", async ({ app, server, shop }) => {
  await app.open(await shop.addRequest("Odd", { url: "http://a$(echo)'b;c.test:8080/" }));
  await app.sendFrom("My machine");
  const command = await copyCommand(app);

  const printWords = `hushpost() { printf '%s\\n' "$@"; }\n${command}`;
  const words = execFileSync("/bin/sh", ["-c", printWords], { encoding: "utf8" }).trimEnd().split("\n");
  expect(words).toEqual(["connect", "--url", server.url, "--allow", "HOST:PORT"]);
});

test("a host with a comma, which would allow two addresses, is left out of the command", async ({ app, shop }) => {
  await app.open(await shop.addRequest("Odd", { url: "http://22,shop.test:8080/" }));
  await app.sendFrom("My machine");
  await expect(commandBox(app)).toContainText("--allow HOST:PORT");
});

test("the menu gives the command, and leads to a personal token", async ({ app, shop }) => {
  await app.open(await shop.addRequest("Unknown host", { url: "{{nowhere}}/orders" }));
  await app.sendOptions().click();
  await checkScreenOnTheWay(app.page, "send-from-menu");
  await app.choose("Connect my machine");
  await expect(commandBox(app)).toContainText("--allow HOST:PORT");
  await checkScreenOnTheWay(app.page, "connector-dialog");

  await app.dialog().getByRole("link", { name: "Make a personal token" }).click();
  await expect(app.dialog()).toBeHidden();
  await expect(app.button("New token")).toBeVisible();
});

test("the choice is kept for one person and one project, and is no edit", async ({ app, page, api, shop }) => {
  const request = await shop.addRequest("Orders");
  const otherProject = await api.post(`/workspaces/${shop.workspace.id}/projects`, { name: "Billing" });
  const elsewhere = await api.post(`/projects/${otherProject.id}/requests`, { name: "Invoices" });
  await app.open(request);
  await app.sendFrom("My machine");
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();

  await app.open(elsewhere);
  await expect(app.button("Send options")).toBeVisible();
  await app.open(request);
  await expect(app.button("Send options: From my machine")).toBeVisible();

  await app.button("Copy as cURL or code").click();
  await expect(app.field("Command")).toHaveValue(/^curl .*\/orders/s);

  await app.signIn(await shop.addMember("editor"));
  await app.open(request);
  await expect(app.button("Send options")).toBeVisible();
});

test("an editor who becomes a runner is offered no machine of their own", async ({ colleague, api, shop }) => {
  await colleague.open(await shop.addRequest("Orders"));
  await colleague.sendFrom("My machine");
  await expect(commandBox(colleague)).toBeVisible();

  const user = (await api.list("/users")).find(({ name }) => name === "Colleague");
  await api.call("PUT", `/workspaces/${shop.workspace.id}/members/${user?.id}`, { role: "runner" });

  await expect(colleague.sendOptions()).toBeHidden();
  await expect(colleague.page.getByRole("group", { name: "Problems" })).toContainText("on loopback");
  await expect(commandBox(colleague)).toBeHidden();
});

test("a run starts from the choice, and goes through my machine", async ({
  app,
  page,
  server,
  shop,
  mock,
  connect,
}) => {
  connect(commandFor(server.url, portOf(mock.url)));
  await app.open(await shop.addRequest("Orders"));
  await app.sendFrom("My machine");
  await expect(app.outlook()).toContainText("Ready");

  await app.treeAction("Shop", "Run");
  await expect(app.dialog().getByLabel("Send from")).toHaveValue("me");
  await checkScreenOnTheWay(page, "run-from-my-machine");
  await app.submit("Run");

  await expect(app.outcome()).toHaveText("Passed");
  expect(mock.received).toMatchObject([{ url: "/orders" }]);
});
