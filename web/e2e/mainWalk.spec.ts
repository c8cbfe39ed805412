import { App } from "./support/app";
import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

const ORDERS = '{"items":[{"id":12345678901234567890,"sku":"tea"},{"id":2,"sku":"cup"}]}';

test("someone signs in, edits a request, sends it and filters the response @firefox", async ({ page, shop, mock }) => {
  const app = new App(page);
  const login = await shop.addMember("editor");
  await shop.addRequest("Health", { url: "{{baseUrl}}/health" });
  await shop.addRequest("Orders", { method: "POST", body: { type: "json", text: "{}" } });
  mock.reply("/orders/staging", "application/json", ORDERS);

  await page.goto("/");
  await app.field("Email").fill(login.email);
  await page.getByLabel("Password", { exact: true }).fill(login.password);
  await app.button("Sign in").click();
  await app.treeItem("Orders").click();
  await expect(app.heading()).toHaveText("Orders");

  await app.field("URL").click();
  await page.keyboard.press("End");
  await page.keyboard.type("/{{sta");
  await expect(page.getByRole("option", { name: /^stage/ })).toBeVisible();
  await page.keyboard.press("Enter");
  await app.field("JSON body").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type('{"note": "café"}');
  await app.save();

  await app.button("Send").click();
  await expect(app.outcome()).toContainText("200 OK");
  expect(mock.received).toMatchObject([{ url: "/orders/staging", body: '{"note": "café"}' }]);

  await page.getByLabel("Filter by JSONPath").fill("$.items[0].id");
  await expect(app.region("Result")).not.toContainText("cup");
  await expect(app.region("Result")).toContainText("12345678901234567890");
  await checkScreen(page, `main-walk-${test.info().project.name}`);

  await page.reload();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/orders/{{stage}}");
});

test("a divider is moved by the pointer and the keys, and stays there @firefox", async ({ app, page, shop }) => {
  await app.open(await shop.addRequest("Orders"));
  const divider = page.getByRole("separator", { name: "Resize the sidebar" });
  const sidebarWidth = async () => (await page.getByRole("navigation", { name: "Sidebar" }).boundingBox())?.width;
  const atFirst = await sidebarWidth();

  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(432, 300);
  await page.mouse.up();
  await expect(divider).toHaveAttribute("aria-valuenow", "30");
  await divider.press("ArrowRight");
  await expect(divider).toHaveAttribute("aria-valuenow", "35");

  await page.reload();
  await expect.poll(sidebarWidth).toBeCloseTo(504, 0);
  await divider.press("Home");
  await expect.poll(sidebarWidth).toBeCloseTo(200, 0);
  await divider.dblclick();
  await expect.poll(sidebarWidth).toBe(atFirst);
});
