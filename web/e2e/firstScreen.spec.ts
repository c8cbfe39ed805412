import type { Page } from "@playwright/test";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const BUDGET = 350_000;

/** Starts to count the bytes of the page's own files, with their headers, as they come over the wire. */
async function countBytes(page: Page) {
  // A browser asks for Brotli only over HTTPS and on loopback. Most servers of a team are on neither.
  await page.setExtraHTTPHeaders({ "Accept-Encoding": "gzip, deflate" });

  const browser = await page.context().newCDPSession(page);
  await browser.send("Network.enable");
  await browser.send("Network.setCacheDisabled", { cacheDisabled: true });

  const underWay = new Set<string>();
  const encodings = new Set<string>();
  let bytes = 0;
  browser.on("Network.requestWillBeSent", ({ requestId, request }) => {
    if (!request.url.includes("/api/")) underWay.add(requestId);
  });
  browser.on("Network.responseReceived", ({ type, response }) => {
    if (type === "Script") encodings.add(String(response.headers["content-encoding"]));
  });
  browser.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
    if (underWay.delete(requestId)) bytes += encodedDataLength;
  });

  return async function checkBudget(screen: string) {
    await expect(page.getByRole("status", { name: "Loading", includeHidden: true })).toHaveCount(0);
    await expect.poll(() => underWay.size).toBe(0);

    console.log(`${screen}: ${bytes} bytes`);
    expect([...encodings]).toEqual(["gzip"]);
    expect.soft(bytes, screen).toBeLessThan(BUDGET);
    bytes = 0;
  };
}

test("each first screen is under 350 KB on the wire", async ({ app, page, shop }) => {
  const checkBudget = await countBytes(page);

  await app.open(await shop.addRequest("Orders", { query: [{ name: "page", value: "1" }] }));
  await checkBudget("A request");

  await app.open(await shop.addRequest("Order", { method: "POST", body: { type: "json", text: '{"id": 1}' } }));
  await expect(page.locator(".syntax-key").first()).toBeVisible();
  await checkBudget("A request with a JSON body");

  await app.open(shop.workspace);
  await checkBudget("A workspace");

  await page.context().clearCookies();
  await page.goto("/");
  await expect(app.button("Sign in")).toBeVisible();
  await checkBudget("Signing in");
});

test("a part that cannot be fetched says so, and loses nothing that was typed", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Orders"));
  await page.route("**/assets/*", (route) => route.fulfill({ status: 404 }));
  await app.fill("URL", "{{baseUrl}}/typed");

  await app.treeAction("Orders", "Move");
  await expect(app.dialog()).toContainText("This part could not be loaded");
  await app.submit("Done");

  await app.tab("Auth", "Request");
  await expect(app.region("Request")).toContainText("This part could not be loaded");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/typed");
  await checkScreenOnTheWay(page, "not-loaded");

  await page.unroute("**/assets/*");
  await app.button("Try again").click();
  await expect(page.getByRole("combobox", { name: "Auth type" })).toBeVisible();
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/typed" }]);
});
