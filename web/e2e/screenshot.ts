import { resolve } from "node:path";
import { expect, test } from "./support/test";

test.use({ serve: { flags: ["--demo"] } });

test("the picture in the README", async ({ app, page }) => {
  await page.goto("/");
  await expect(app.heading()).toHaveText("Echo a secret");
  await expect(app.name("currency")).toHaveAttribute("data-state", "resolved");
  await app.name("currency").hover();
  await expect(app.card("currency")).toContainText("Shadowed");
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: resolve(import.meta.dirname, "../../docs/screenshot.png") });
});
