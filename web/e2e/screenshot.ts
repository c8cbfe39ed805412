import { resolve } from "node:path";
import { expect, test } from "./support/test";

test.use({ serve: { flags: ["--demo"] } });

test("the picture in the README", async ({ app, page }) => {
  await page.goto("/");
  await expect(app.heading()).toHaveText("Echo a secret");
  await app.tab("Preview");
  await expect(app.region("What will be sent")).toBeVisible();
  await expect(app.name("pageSize")).toHaveAttribute("data-state", "resolved");
  await app.name("pageSize").hover();
  await expect(app.card("pageSize")).toContainText("Shadowed");
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: resolve(import.meta.dirname, "../../docs/screenshot.png") });
});
