/** An ordinary Firefox, driven over WebDriver BiDi. Playwright's own driver needs commands that Firefox ESR lacks. */

import { launch, type Page } from "puppeteer-core";
import { findOnPath } from "./onPath";
import { test as base, expect } from "./test";

/** The tests name no host, so without DNS nothing of Firefox's own leaves the machine. */
const NO_BACKGROUND_TRAFFIC = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** `firefox` is a page that is not signed in. Any error in it fails the test. */
export const test = base.extend<{ firefox: Page }>({
  async firefox({ server }, use) {
    const executablePath = process.env.HUSHPOST_FIREFOX ?? findOnPath(["firefox-esr", "firefox"]);
    if (!executablePath) throw new Error("Firefox is not on PATH. Install it, or set HUSHPOST_FIREFOX.");

    const browser = await launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: NO_BACKGROUND_TRAFFIC,
      defaultViewport: { width: 1440, height: 900 },
      timeout: 120_000,
    });
    const faults: string[] = [];
    try {
      const page = await browser.newPage();
      page.on("pageerror", (error) => faults.push(String(error)));
      await page.goto(server.url);
      await use(page);
    } finally {
      await browser.close();
    }
    expect(faults).toEqual([]);
  },
});
