import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

declare const axe: typeof Axe;

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Axe is large, so each document gets it once. */
async function loadAxe(page: Page) {
  const isLoaded = await page.evaluate(() => "axe" in window);
  if (!isLoaded) await page.evaluate(axeSource);
}

/** Runs in the page. Axe's whole report is slow to bring out of it. */
async function findSeriousViolations() {
  // What appears only after a moment is checked too. A spinner's animation has no end.
  const ending = document.getAnimations().filter(({ effect }) => effect?.getTiming().iterations !== Infinity);
  await Promise.allSettled(ending.map(({ finished }) => finished));

  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Checks what is on screen. With SCREENS set to a folder, it also leaves a picture there to look at. */
export async function checkScreen(page: Page, screen: string) {
  await expect(page.getByRole("status", { name: "Loading", includeHidden: true })).toHaveCount(0);

  await loadAxe(page);
  const findings = await page.evaluate(findSeriousViolations);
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

/** For a screen that has to fit a phone too. It is left at a laptop's size. */
export async function checkScreenAtBothWidths(page: Page, screen: string) {
  await page.setViewportSize({ width: 390, height: 844 });
  await checkScreenOnTheWay(page, `${screen}-390`);
  await page.setViewportSize({ width: 1280, height: 800 });
  await checkScreenOnTheWay(page, `${screen}-1280`);
}
