import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Checks what is on screen. With SCREENS set to a folder, it also leaves a picture there to look at. */
export async function checkScreen(page: Page, screen: string) {
  await expect(page.getByRole("status", { name: "Loading", includeHidden: true })).toHaveCount(0);

  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(findings, screen).toEqual([]);

  const fits = await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
  expect.soft(fits, `${screen} fits`).toBe(true);

  if (process.env.SCREENS) {
    const scheme = await page.evaluate(() => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
    await page.screenshot({ path: `${process.env.SCREENS}/${scheme}-${screen}.png` });
  }
}

/** For a screen that takes long to reach: it is checked in the light, and for SCREENS in the dark too. */
export async function checkScreenOnTheWay(page: Page, screen: string) {
  if (process.env.SCREENS) {
    await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
    await checkScreen(page, screen);
  }
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  await checkScreen(page, screen);
}
