import type { Page, Request } from "@playwright/test";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

async function setVisibility(page: Page, state: DocumentVisibilityState) {
  await page.evaluate((value) => {
    Object.defineProperty(document, "visibilityState", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, state);
}

const isStream = (call: Request) => call.url().endsWith("/activity");

/** Gives the function that counts the page's event streams that the server has answered and that have not ended. */
function watchStreams(page: Page) {
  const open = new Set<Request>();
  page.on("response", (response) => {
    if (isStream(response.request())) open.add(response.request());
  });
  page.on("requestfinished", (call) => open.delete(call));
  page.on("requestfailed", (call) => open.delete(call));
  return () => open.size;
}

const json = (...lines: string[]) => ({ type: "json", text: lines.join("\n") });

test("a colleague's changes appear in the tree, editor, preview, variables and history", async ({
  app,
  colleague,
  api,
  shop,
}) => {
  const request = await shop.addRequest("Orders");
  await Promise.all([app.open(request, "variables"), colleague.open(request)]);

  await colleague.fill("URL", "{{baseUrl}}/{{stage}}/refunds");
  await colleague.save();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/{{stage}}/refunds");
  await expect(app.outlook()).toContainText("/staging/refunds");
  await expect(app.button("Save")).toBeDisabled();

  await api.define(request, "stage", "own");
  await api.patch(`/requests/${request.id}`, { name: "Refunds" });
  await shop.addFolder("Admin");
  await expect(app.field("Value of stage")).toHaveText("own");
  await expect(app.outlook()).toContainText("/own/refunds");
  await expect(app.treeItem("Refunds")).toBeVisible();
  await expect(app.treeItem("Admin")).toBeVisible();

  await app.tab("History", "Result");
  await expect(colleague.outlook()).toContainText("/own/refunds");
  await colleague.send();
  await expect(app.page.getByRole("list", { name: "History" })).toContainText("Colleague");
});

test("a page catches up after a cut, a silence, a restart and being hidden", async ({
  app,
  page,
  api,
  shop,
  network,
  server,
}) => {
  const request = await shop.addRequest("Orders");
  const setUrl = (url: string) => api.patch(`/requests/${request.id}`, { url });
  const connection = page.getByRole("status", { name: "Connection" });
  const openStreams = watchStreams(page);
  await page.clock.install();
  await app.open(request);
  await expect(app.outlook()).toContainText("Ready");

  network.cut();
  await setUrl("{{baseUrl}}/cut");
  await expect(connection).toContainText("Reconnecting");
  await checkScreenOnTheWay(page, "offline");
  network.mend();
  await page.clock.fastForward("00:05");
  await expect(app.outlook()).toContainText("/cut");
  await expect(connection).toBeEmpty();

  network.silence();
  await setUrl("{{baseUrl}}/silence");
  const reopened = page.waitForResponse((response) => isStream(response.request()));
  await page.clock.fastForward("00:21");
  await reopened;
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/silence");

  await server.restart(() => {});
  await setUrl("{{baseUrl}}/restart");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/restart");

  // A read that was tried again can show the change before the stream is back.
  await expect.poll(openStreams).toBe(1);
  await setVisibility(page, "hidden");
  await expect.poll(openStreams).toBe(0);
  await setUrl("{{baseUrl}}/hidden");
  await setVisibility(page, "visible");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/hidden");
});

for (const [what, url] of [
  ["request", "**/scopes/*"],
  ["preview", "**/requests/*/preview"],
] as const) {
  test(`a read of the ${what} that is never answered is given up and made again when the page reconnects`, async ({
    app,
    page,
    shop,
  }) => {
    const request = await shop.addRequest("Orders");
    const openStreams = watchStreams(page);
    const held = new Promise<Request>((resolve) => {
      void page.route(url, (route) => resolve(route.request()), { times: 1 });
    });
    await page.goto(`/requests/${request.id}`);
    const unanswered = await held;
    await expect.poll(openStreams).toBe(1);

    await setVisibility(page, "hidden");
    await setVisibility(page, "visible");
    await expect(app.outlook()).toContainText("Ready");
    await expect.poll(() => unanswered.failure()).toEqual({ errorText: "net::ERR_ABORTED" });
  });
}

test("two people's edits merge under the caret, and only an overlap asks", async ({
  app,
  page,
  colleague,
  api,
  shop,
  mock,
}) => {
  const request = await shop.addRequest("Order", { method: "POST", body: json("[", "1,", "2,", "3", "]") });
  await Promise.all([app.open(request, "headers"), colleague.open(request, "headers")]);

  await app.fill("Header 1 name", "X-Mine");
  await app.fill("Header 1 value", "be");
  await colleague.fill("Header 1 name", "X-Theirs");
  await colleague.save();
  await expect(app.field("Header 1 name")).toHaveText("X-Theirs");
  await page.keyboard.type("fore");
  await expect(app.field("Header 2 value")).toHaveText("before");

  await Promise.all([app.tab("Body"), colleague.tab("Body")]);
  await app.fill("JSON body", json("[", "1,", "2,", "30", "]").text);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await colleague.fill("JSON body", json("[", "0,", "1,", "22,", "3", "]").text);
  await colleague.save();
  await expect(app.field("JSON body")).toContainText("22,");
  await page.keyboard.type("0");
  await expect(app.field("JSON body")).toHaveText("[0,1,22,300]");

  await colleague.fill("JSON body", json("[", "5,", "1,", "22,", "333", "]").text);
  await colleague.save();
  const conflict = app.conflict("Body › Text › line 5");
  await expect(conflict).toContainText(/Colleague.*333.*300/);
  await expect(app.outlook()).not.toContainText("Ready");
  await checkScreenOnTheWay(page, "conflict");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.locator(".toast")).toHaveText([/Nothing was sent/, /Not saved/]);

  await conflict.getByRole("button", { name: "Keep mine" }).click();
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({
    headers: [{ name: "X-Theirs" }, { name: "X-Mine", value: "before" }],
    body: json("[", "5,", "1,", "22,", "300", "]"),
  });
  expect(mock.received).toEqual([]);
});

test("a folder's description merges, also when the save is the first to hear of the change", async ({
  app,
  page,
  api,
  shop,
}) => {
  const folder = await shop.addFolder("Admin", { description: "one\ntwo\nthree" });
  const describe = (description: string) => api.patch(`/folders/${folder.id}`, { description });
  await app.open(folder);
  await app.describe("one\ntwo!\nthree");
  await page.keyboard.press("ArrowUp");
  await describe("zero\none\ntwo\nthree");
  await expect(app.field("Description")).toHaveValue("zero\none\ntwo!\nthree");
  await page.keyboard.type("?");

  await setVisibility(page, "hidden");
  await describe("zero\none\ntwo\nthree\nfour");
  await app.save();
  expect(await api.get(`/folders/${folder.id}`)).toMatchObject({ description: "zero\none\ntwo!?\nthree\nfour" });
});

test("a removed member's page says so and forgets, and so does one whose session ends", async ({
  app,
  page,
  colleague,
  api,
  shop,
}) => {
  const request = await shop.addRequest("Orders");
  await Promise.all([app.open(request), colleague.open(request)]);
  await colleague.fill("URL", "{{baseUrl}}/typed");
  await expect.poll(() => colleague.storage()).toContain("/typed");

  const [member] = await api.list(`/workspaces/${shop.workspace.id}/members`);
  await api.call("DELETE", `/workspaces/${shop.workspace.id}/members/${member?.userId}`);
  await expect(colleague.page.getByText("You no longer have access to this workspace")).toBeVisible();
  await expect(colleague.page.locator("body")).not.toContainText(/Orders|Shop|Acme/);
  await expect.poll(() => colleague.storage()).not.toContain("Orders");
  await checkScreenOnTheWay(colleague.page, "removed");

  await expect(await page.request.delete("/api/v1/sessions/current")).toBeOK();
  await expect(page.getByRole("alert")).toContainText("Your session has ended");
  await checkScreenOnTheWay(page, "session-ended");
});

test("Sign out works after the session has ended unnoticed", async ({ app, page, shop }) => {
  await app.open(await shop.addRequest("Orders"));
  await expect(app.outlook()).toContainText("Ready");
  await page.getByRole("button", { name: /^Account/ }).click();
  await page.route("**/sessions/current", async (route) => {
    await page.context().request.delete("/api/v1/sessions/current");
    await route.continue();
  });
  await setVisibility(page, "hidden");
  await app.choose("Sign out");
  await page.waitForURL("/sign-in");
  await expect(app.heading()).toHaveText("Sign in to hushpost");
});
