import { expect, test } from "./support/test";

test("a tree of 2,000 requests starts folded, reveals the open one, and has only the rows in view", async ({
  app,
  page,
  api,
  shop,
}) => {
  const folder = await shop.addFolder("Folder 1");
  for (let number = 1; number <= 50; number++) await shop.addRequest(`Request ${number}`, { folderId: folder.id });
  for (let number = 2; number <= 40; number++)
    await api.post(`/folders/${folder.id}/duplicate`, { name: `Folder ${number}` });
  await shop.addRequest("The last one");

  await app.open(shop.project);
  await expect(app.treeItem("Folder 1")).toHaveAttribute("aria-expanded", "false");
  await expect(app.treeItem("Folder 1")).toHaveAttribute("aria-setsize", "41");
  await page.getByRole("tree").press("End");
  await expect(app.treeItem("The last one")).toBeInViewport();

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("request 47 folder 29");
  await expect(page.getByRole("option").first()).toContainText("Request 47");
  expect(await page.getByRole("option").count()).toBeLessThan(60);
  await page.keyboard.press("Enter");
  await expect(app.treeItem("Request 47")).toBeInViewport();

  await page.reload();
  await expect(app.treeItem("Request 47")).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
});

test("a body of 10 MiB is formatted and searched to its end, with only the lines in view on the page", async ({
  app,
  page,
  shop,
  mock,
}) => {
  const item = JSON.stringify({ id: 1, name: "x".repeat(84) });
  const items = Array(Math.floor((10 * 1024 ** 2 - 100) / (item.length + 1))).fill(item);
  mock.reply("/orders", "application/json", `{"items":[${items.join(",")}],"last":9007199254740993}`);
  await app.open(await shop.addRequest("Everything"));
  await app.send();
  await expect(app.outcome()).toContainText("10 MiB");
  await expect(app.field("Response body")).toContainText('"id": 1,');

  await app.button("Search the body").click();
  await page.keyboard.type("last");
  await page.keyboard.press("Enter");
  await expect(app.field("Response body").getByText("9007199254740993")).toBeInViewport();
  expect(await page.locator(".cm-line").count()).toBeLessThan(400);
});
