import type { App } from "./support/app";
import { checkScreenAtBothWidths, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const ORDER = String.raw`{"id":12345678901234567890,"items":[{"price":1.10},{"price":2.50,"it's \"odd\" \\ {{é}}\n":"Hi {{stage}}"}],"echo":"fake-secret-value"}`;

const lines = (app: App) => app.field("Response body").locator(".cm-line");
const chosen = (app: App) => app.page.getByRole("group", { name: "Chosen value" });
const filter = (app: App, language: string) => app.page.getByRole("searchbox", { name: `Filter by ${language}` });
const matches = (app: App) => app.page.getByRole("status", { name: "Matches" });

/** Clicks a value, and waits for the path that ends in `ending`. */
async function pick(app: App, text: string, ending: string) {
  await app.field("Response body").getByText(text).first().click();
  await expect(chosen(app).getByRole("status")).toContainText(ending);
}

test("JSON is filtered and searched, and keeps every digit", async ({ app, page, shop, mock }) => {
  mock.reply("/orders", "application/json", ORDER);
  await app.open(await shop.addRequest("Order"));
  await app.send();

  await app.button("Search the body").click();
  await page.keyboard.type("price");
  await expect(page.getByRole("status", { name: "Found" })).toHaveText("2 matches");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status", { name: "Found" })).toHaveText("1 of 2");
  await checkScreenOnTheWay(page, "response-search");

  await filter(app, "JSONPath").fill("$.items[");
  await expect(page.getByRole("alert")).toContainText("This is not a valid JSONPath at its end");
  await filter(app, "JSONPath").fill("$.nothing");
  await expect(matches(app)).toHaveText("No matches");

  await filter(app, "JSONPath").fill("$..['id','price']");
  await expect(matches(app)).toHaveText("3 matches");
  await expect(lines(app)).toHaveText(["[", "12345678901234567890,", "1.10,", "2.50", "]"]);
  await pick(app, "2.50", "$.items[1].price");
  await app.button("Copy path").click();
  await expect.poll(app.clipboard).toBe("$.items[1].price");
  await checkScreenAtBothWidths(page, "response-filter");

  await app.send();
  await expect(matches(app)).toHaveText("3 matches");
});

test("a slow expression leaves the page free, and gives way to the next", async ({ app, shop, mock }) => {
  mock.reply("/orders", "application/json", JSON.stringify({ note: "a".repeat(80) }));
  await app.open(await shop.addRequest("Order"));
  await app.send();

  await filter(app, "JSONPath").fill("$[?match(@, '(a+)+b')]");
  await expect(matches(app).getByRole("img", { name: "Filtering" })).toBeVisible();
  await filter(app, "JSONPath").fill("$.note");
  await expect(matches(app)).toHaveText("1 match");
});

test("clicked values become captures and tests that the next send satisfies", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  mock.reply("/orders", "application/json", ORDER);
  await api.define(shop.project, "key", "fake-secret-value", { secret: true });
  const request = await shop.addRequest("Order", { headers: [{ name: "X-Key", value: "{{key}}" }] });
  await app.open(request);
  await app.send();

  await app.field("Response body").focus();
  await page.keyboard.press("ArrowDown");
  await expect(chosen(app)).toContainText("$.id");
  await page.keyboard.press("Tab");
  await expect(app.button("Copy path")).toBeFocused();
  await app.button("Capture").press("Enter");
  await expect(app.field("Capture 1 expression")).toHaveValue("$.id");
  await app.button("Add test").press("Enter");
  await expect(app.field("Assertion 1 expected")).toHaveText("12345678901234567890");

  await pick(app, "Hi {{stage}}", "odd");
  await app.button("Capture").click();
  await app.button("Add test").click();
  await pick(app, "********", "$.echo");
  await app.button("Add test").click();
  await expect(page.getByRole("combobox", { name: "Assertion 3 check" })).toHaveValue("exists");
  await page.setViewportSize({ width: 1920, height: 1080 });
  await checkScreenOnTheWay(page, "response-value-1920");

  await app.button("200 OK").click();
  await app.choose("Add test");
  await app.tab("Headers", "Result");
  await app.button("application/json").click();
  await app.choose("Add test");
  await expect(app.field("Assertion 5 expression")).toHaveText("content-type");

  await app.save();
  await app.send("5 tests passed");
  await app.tab("Captured");
  const outputs = page.getByRole("table", { name: "Captured outputs" }).getByRole("cell");
  await expect(outputs).toHaveText(["12345678901234567890", "Hi {{stage}}"]);
});

test("a value in history leads to its request's draft, and a runner only copies", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  mock.reply("/orders", "application/json", ORDER);
  const request = await shop.addRequest("Order");
  const execution = await api.post(`/requests/${request.id}/execute`);

  await page.goto(`/executions/${execution.id}`);
  await pick(app, "1.10", "$.items[0].price");
  await app.button("Add test").click();
  await expect(app.field("Assertion 1 expression")).toHaveText("$.items[0].price");
  await app.save();

  await app.signIn(await shop.addMember("runner"));
  await page.goto(`/executions/${execution.id}`);
  await pick(app, "1.10", "$.items[0].price");
  await expect(chosen(app).getByRole("button")).toHaveText(["Copy path", "Copy value"]);
  await expect(app.button("Save as an example")).toBeHidden();
});

test("XML is indented and filtered, and the server follows the paths of its values", async ({
  app,
  page,
  shop,
  mock,
}) => {
  const xml =
    '<s:order xmlns:s="urn:shop"><item sku="a1">1.10</item><item sku="b2" s:sku="c3">Tea &amp; milk</item><box xmlns="urn:box"><lid> 007 </lid></box></s:order>';
  mock.reply("/orders", "application/xml", xml);
  await app.open(await shop.addRequest("Order"));
  await app.send();
  await expect(lines(app)).toHaveCount(7);

  await pick(app, "Tea", "/*[local-name()='order']/item[2]");
  await app.button("Copy value").click();
  await expect.poll(app.clipboard).toBe("Tea & milk");
  await checkScreenAtBothWidths(page, "response-xml");

  await app.button("Add test").click();
  await pick(app, "c3", "namespace-uri()='urn:shop']");
  await app.button("Add test").click();
  await app.button("Capture").click();
  await pick(app, "007", "[local-name()='lid']");
  await app.button("Add test").click();
  await app.send("3 tests passed");
  await app.tab("Captured");
  await expect(page.getByRole("row", { name: "sku c3" })).toBeVisible();

  await app.tab("Body", "Result");
  await filter(app, "XPath").fill("/s:order/item/@sku");
  await expect(lines(app)).toHaveText(["a1", "b2"]);
  await expect(matches(app)).toHaveText("2 matches");
});

test("what is not one JSON value is shown as it came", async ({ app, page, shop, mock }) => {
  const body = '{"a":1,"b":[2]}\n{"a":3}';
  await app.open(await shop.addRequest("Order"));

  mock.reply("/orders", "application/json", body);
  await app.send();
  await expect(page.getByText("Not valid JSON")).toBeVisible();
  await expect(lines(app)).toHaveText(body.split("\n"));

  mock.reply("/orders", "application/x-ndjson", body);
  await app.send();
  await app.tab("Body", "Result");
  await expect(page.getByText("application/x-ndjson")).toBeVisible();
  await expect(lines(app)).toHaveText(body.split("\n"));
});
