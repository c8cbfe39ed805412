import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findOnPath(names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find((path) => existsSync(path));
}

/** `HUSHPOST_CHROMIUM`, else a Chromium on PATH, else Playwright's own. */
const chromium = {
  permissions: ["clipboard-read", "clipboard-write"],
  launchOptions: {
    executablePath: process.env.HUSHPOST_CHROMIUM ?? findOnPath(["chromium", "chromium-browser", "google-chrome"]),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  },
};

/** An ordinary Firefox, driven over WebDriver BiDi: `HUSHPOST_FIREFOX`, else one on PATH. */
const firefox = {
  browserName: "firefox" as const,
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.HUSHPOST_FIREFOX ?? findOnPath(["firefox-esr", "firefox"]),
    // The tests name no host, so without DNS nothing of Firefox's own leaves the machine.
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    },
  },
};

export default defineConfig({
  testDir: "e2e",
  // Each test has a server, a mock and a browser context of its own.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only the second time is listed as flaky, with its first failure.
  retries: process.env.CI ? 1 : 0,
  // Long enough for a debug build on a busy machine. No test asserts on time.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "e2e", testMatch: "*.spec.ts", use: chromium },
    { name: "firefox", testMatch: "*.spec.ts", grep: /@firefox/, use: firefox },
    {
      name: "screenshot",
      testMatch: "screenshot.ts",
      use: { ...chromium, viewport: { width: 1400, height: 800 }, deviceScaleFactor: 1.5 },
    },
  ],
});
