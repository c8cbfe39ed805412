import { App } from "./support/app";
import { ADMIN_TOKEN } from "./support/server";
import { expect, test } from "./support/test";

test("the printed link signs in once, and an empty server leads to a first response", async ({
  page,
  server,
  mock,
}) => {
  const app = new App(page);
  await page.goto(server.signInLink);
  await app.button("Create a workspace").click();
  expect(page.url()).not.toContain("#");
  await app.submit("Create", { Name: "Acme" });
  await app.button("New project").click();
  await app.submit("Create", { Name: "Shop" });
  await app.button("New request").click();
  await app.submit("Create", { Name: "Ping" });
  await app.fill("URL", `${mock.url}/ping`);
  await app.send();
  await app.save();
  expect(mock.received.map(({ url }) => url)).toEqual(["/ping"]);

  await page.getByRole("button", { name: /^Account/ }).click();
  await app.choose("Sign out");
  await expect(page).toHaveURL("/sign-in");
  await expect(app.heading()).toHaveText("Sign in to hushpost");
  await page.goto(server.signInLink);
  await expect(page.getByRole("alert")).toContainText("That link did not work");
});

test("a sign-out straight after a save does not ask about the edits that were saved", async ({ app, page, shop }) => {
  await page.clock.install();
  await app.open(await shop.addRequest("List orders"));
  await app.fill("URL", "{{baseUrl}}/typed");
  await expect.poll(() => app.storage()).toContain("/typed");

  // The browser's storage follows a save only after a delay, which this clock does not reach.
  await page.clock.pauseAt(Date.now() + 60_000);
  await app.save();
  await page.getByRole("button", { name: /^Account/ }).click();
  await app.choose("Sign out");
  await expect(page.getByRole("menu")).toBeHidden();
  await page.clock.runFor(20);
  await expect(app.heading()).toHaveText("Sign in to hushpost");
});

test("a shared link opens its request after signing in with a token", async ({ page, shop }) => {
  const app = new App(page);
  const request = await shop.addRequest("List orders");
  await page.goto(`/requests/${request.id}`);
  await app.button("Use a token").click();
  await page.getByLabel("Token").fill("fake-wrong-token");
  await app.button("Sign in").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("Token").fill(ADMIN_TOKEN);
  await app.button("Sign in").click();
  await expect(app.heading()).toHaveText("List orders");
  await expect(app.treeItem("List orders")).toHaveAttribute("aria-selected", "true");
  expect(await app.storage()).not.toContain(ADMIN_TOKEN);
});

test("a draft outlasts the end of a session", async ({ app, page, shop }) => {
  await app.open(await shop.addRequest("List orders"));
  await app.fill("URL", "{{baseUrl}}/typed");
  await page.context().clearCookies();
  await page.keyboard.press("ControlOrMeta+s");
  await app.button("Use a token").click();
  await page.getByLabel("Token").fill(ADMIN_TOKEN);
  await app.button("Sign in").click();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/typed");
});

test("a link to something deleted says so", async ({ app, api, shop }) => {
  const request = await shop.addRequest("Gone");
  await api.call("DELETE", `/requests/${request.id}`);
  await app.page.goto(`/requests/${request.id}`);
  await expect(app.page.getByText("There is nothing here")).toBeVisible();
});

test.describe("with --demo", () => {
  test.use({ serve: { flags: ["--demo"] } });

  test("the link lands on a request that can be sent", async ({ page, server }) => {
    await page.goto(server.signInLink);
    await expect(page.getByText("Ready")).toBeVisible();
    await new App(page).send();
  });
});
