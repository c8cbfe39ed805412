import { readFile } from "node:fs/promises";
import { expect, test } from "./support/test";

const ONE_PIXEL_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

test("a response shows its hops, its headers and every digit, and can be searched", async ({
  app,
  page,
  shop,
  mock,
}) => {
  mock.on("/orders", (response) => response.writeHead(302, { Location: "/final" }).end());
  mock.reply("/final", "application/json", '{"id":9007199254740993,"price":1.10,"note":"a, \\"b\\" {c}","none":[]}');
  await app.open(await shop.addRequest("Order"));
  await app.send();
  await expect(app.outcome()).toContainText(/\d m?s.*68 B/);
  await expect(app.field("Response body").locator(".cm-line")).toHaveText([
    "{",
    '"id": 9007199254740993,',
    '"price": 1.10,',
    '"note": "a, \\"b\\" {c}",',
    '"none": []',
    "}",
  ]);

  await app.button("Search the body").click();
  await page.keyboard.type("1.10");
  await expect(page.locator(".cm-searchMatch")).toHaveText("1.10");

  await app.tab("Headers", "Result");
  await expect(page.getByRole("row", { name: /content-type application\/json/i })).toBeVisible();
  await app.tab("Redirects");
  await expect(page.getByRole("row", { name: `302 Found ${mock.url}/final` })).toBeVisible();
});

test("an image is shown, and downloads byte for byte", async ({ app, page, shop, mock }) => {
  mock.reply("/orders", "image/png", ONE_PIXEL_PNG);
  await app.open(await shop.addRequest("Logo"));
  await app.send();
  await expect(page.getByRole("img", { name: "The response's image" })).toHaveJSProperty("naturalWidth", 1);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the body" }).click();
  expect(await readFile(await (await download).path())).toEqual(ONE_PIXEL_PNG);
});

test("HTML is shown as text", async ({ app, page, shop, mock }) => {
  mock.reply("/orders", "text/html", '<h2 id="injected">Hello</h2>');
  await app.open(await shop.addRequest("Page"));
  await app.send();
  await expect(app.field("Response body")).toHaveText('<h2 id="injected">Hello</h2>');
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a failed send says why, and what to do", async ({ app, shop, mock }) => {
  mock.on("/orders", (response) => response.writeHead(302, { Location: "/orders" }).end());
  await app.open(await shop.addRequest("Loop"));
  await app.send("Failed");
  await expect(app.region("Result").getByRole("alert")).toContainText(/The request failed.*redirect/);
  await expect(app.region("Result")).toContainText("Look for a loop");
});

test("history lists each attempt, blocked ones too, with the request as it was sent", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const blocked = await shop.addRequest("Broken", { url: "{{baseUrl}}/{{nothing}}" });
  const request = await shop.addRequest("Order", { url: "{{baseUrl}}/{{stage}}" });
  await api.post(`/requests/${blocked.id}/execute`);
  await app.open(request);
  await app.send();
  await api.patch(`/requests/${request.id}`, { url: "{{baseUrl}}/changed" });

  const attempts = page.getByRole("list", { name: "History" }).getByRole("link");
  await app.tab("History");
  await expect(attempts).toHaveText([/200.*\/staging/]);
  await attempts.click();
  await app.tab("Request");
  await expect(app.region("As it left the hushpost server")).toContainText(`GET ${mock.url}/staging`);

  await page.getByRole("link", { name: "History", exact: true }).click();
  await expect(attempts).toHaveText([/200.*Order/, /Blocked.*Broken/]);
  await attempts.last().click();
  await expect(page.getByRole("alert")).toContainText(/Nothing was sent.*nothing/);
  await app.button("Actions for this execution").click();
  await app.choose("Delete this record");
  await app.submit("Delete");
  await expect(attempts).toHaveCount(1);
});
