import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import { binary } from "./support/server";
import { expect, test as base } from "./support/test";

/** A `hushpost login` that waits for its approval. */
interface Terminal {
  link: string;
  code: string;
  exited: Promise<unknown[]>;
  /** Runs another command with what the login kept, and gives its output. */
  run: (...words: string[]) => Promise<string>;
}

const test = base.extend<{ terminal: Terminal }>({
  async terminal({ server }, use) {
    const env = { HUSHPOST_CONFIG_DIR: await mkdtemp(join(tmpdir(), "hushpost-config-")) };
    const child = spawn(binary, ["login", server.url], { env, stdio: ["ignore", "ignore", "pipe"] });
    const exited = once(child, "close");
    let printed = "";
    child.stderr.on("data", (chunk) => (printed += String(chunk)));
    await expect.poll(() => printed).toContain("Waiting");

    await use({
      link: String(/http:\S+/.exec(printed)),
      code: String(/(?<=the code )[\w-]+/.exec(printed)),
      exited,
      run: async (...words) => (await promisify(execFile)(binary, words, { env })).stdout,
    });

    child.kill();
    await exited;
    await rm(env.HUSHPOST_CONFIG_DIR, { recursive: true });
  },
});

test("a person signs in, sees the terminal's code and approves", async ({ page, shop, mock, terminal }) => {
  const app = new App(page);
  const { email, password } = await shop.addMember("editor", "Ada");
  await page.goto(terminal.link);
  await app.field("Email").fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await app.button("Sign in").click();

  await expect(page.getByText(terminal.code, { exact: true })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("It will act as Ada");
  await checkScreenOnTheWay(page, "terminal-login");
  await app.button("Approve").click();
  await expect(app.heading()).toHaveText("The terminal is signed in");
  await checkScreenOnTheWay(page, "terminal-signed-in");

  expect(await terminal.exited).toEqual([0, null]);
  expect(await terminal.run("values", "Acme/Shop", "-e", "Staging")).toContain(mock.url);

  await page.getByRole("link", { name: "your tokens" }).click();
  await expect(page.getByRole("row", { name: /Terminal/ })).toBeVisible();
});

test("opening the link and cancelling makes no token", async ({ app, page, terminal }) => {
  await page.goto(terminal.link);
  await app.button("Cancel").click();

  await expect(page.getByRole("navigation", { name: "Sidebar" })).toBeVisible();
  expect(await (await page.request.get("/api/v1/me/tokens")).json()).toEqual({ items: [] });
});

test("a link that was cut short says so, until the whole one is pasted over it", async ({ app, page, terminal }) => {
  await page.goto(terminal.link.replace(/.{10}&.*/, ""));
  await expect(app.heading()).toHaveText("This link is incomplete");

  await page.goto(terminal.link);
  await expect(page.getByText(terminal.code, { exact: true })).toBeVisible();
});
