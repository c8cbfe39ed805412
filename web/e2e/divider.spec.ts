import { expect, test } from "./support/test";

test("a divider is moved by the pointer and the keys, and stays there", async ({ app, page, shop }) => {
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
