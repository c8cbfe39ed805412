import { buildSchema, introspectionFromSchema } from "graphql";
import type { Page } from "puppeteer-core";
import { COMPLETION } from "./support/completion";
import { test } from "./support/firefox";
import type { Shop } from "./support/shop";
import { expect } from "./support/test";

const ORDERS = '{"items":[{"id":12345678901234567890,"sku":"tea"},{"id":2,"sku":"cup"}]}';

const labelled = (label: string) => `[aria-label="${label}"]`;
const button = (text: string) => `::-p-xpath(//button[normalize-space()="${text}"])`;

const click = (page: Page, selector: string) => page.locator(selector).click();

/** Reads it again until the expectation holds. */
function expectText(page: Page, selector: string) {
  return expect.poll(() => page.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector));
}

async function pressWithControl(page: Page, key: "a" | "s") {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

async function typeOver(page: Page, label: string, text: string) {
  await click(page, labelled(label));
  await pressWithControl(page, "a");
  await page.keyboard.type(text);
}

/** The page then opens the only request. */
async function signIn(page: Page, shop: Shop) {
  const { email, password } = await shop.addMember("editor");
  await typeOver(page, "Email", email);
  await typeOver(page, "Password", password);
  await page.keyboard.press("Enter");
  await expectText(page, ".outlook").toContain("Ready");
}

test("in Firefox, a request is edited and sent, and its response is filtered", async ({ firefox, api, shop, mock }) => {
  const request = await shop.addRequest("Orders", { method: "POST", body: { type: "json", text: "{}" } });
  mock.reply("/orders/staging", "application/json", ORDERS);
  await signIn(firefox, shop);

  await typeOver(firefox, "URL", "{{baseUrl}}/orders/{{sta");
  await expectText(firefox, COMPLETION).toContain("stage");
  await firefox.keyboard.press("Enter");
  await typeOver(firefox, "JSON body", '{"note": "tea"}');
  await pressWithControl(firefox, "s");
  await expect.poll(() => api.get(`/requests/${request.id}`)).toMatchObject({ url: "{{baseUrl}}/orders/{{stage}}" });

  await click(firefox, button("Send"));
  await expectText(firefox, labelled("Outcome")).toContain("200 OK");
  expect(mock.received).toMatchObject([{ url: "/orders/staging", body: '{"note": "tea"}' }]);

  await expectText(firefox, labelled("Response body")).toContain("cup");
  await typeOver(firefox, "Filter by JSONPath", "$.items[0].id");
  await expectText(firefox, labelled("Response body")).toMatch(/^\W*12345678901234567890\W*$/);
  if (process.env.SCREENS) await firefox.screenshot({ path: `${process.env.SCREENS}/firefox.png` });
});

test("in Firefox, a GraphQL query is completed and copied as code", async ({ firefox, shop, mock }) => {
  const data = introspectionFromSchema(buildSchema("type Query { orderCount: Int }"));
  mock.reply("/orders", "application/json", JSON.stringify({ data }));
  await shop.addRequest("Orders", { method: "POST", body: { type: "graphql", query: "{ a }", variables: "" } });
  await signIn(firefox, shop);

  await click(firefox, button("Load schema"));
  await expectText(firefox, labelled("Schema")).toContain("orderCount");
  await typeOver(firefox, "GraphQL query", "{ ord");
  await expectText(firefox, COMPLETION).toContain("orderCount");
  await firefox.keyboard.press("Enter");

  await click(firefox, button("Copy as cURL or code"));
  await click(firefox, button("Python"));
  await expectText(firefox, labelled("Code")).toMatch(/^import requests.*orderCount/s);
});
