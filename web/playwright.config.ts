import { defineConfig } from "@playwright/test";
import { findOnPath } from "./e2e/support/onPath";

/** `HUSHPOST_CHROMIUM`, else a Chromium on PATH, else Playwright's own. */
const chromium = process.env.HUSHPOST_CHROMIUM ?? findOnPath(["chromium", "chromium-browser", "google-chrome"]);

export default defineConfig({
  testDir: "e2e",
  // Each test has a server, a mock and a browser context of its own.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only on a later try is listed as flaky, with its first failure.
  retries: process.env.CI ? 2 : 0,
  // Long enough for a debug build on a busy machine. No test asserts on time.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromium,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
  projects: [
    { name: "e2e", testMatch: "*.spec.ts" },
    {
      name: "screenshot",
      testMatch: "tutorial.spec.ts",
      use: { viewport: { width: 1400, height: 800 } },
    },
  ],
});
