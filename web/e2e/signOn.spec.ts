import type { Page } from "@playwright/test";
import { App } from "./support/app";
import { CLIENT_ID, CLIENT_SECRET, newKey, Provider } from "./support/provider";
import { checkScreenAtBothWidths } from "./support/screens";
import { ADMIN_TOKEN, startServer } from "./support/server";
import { expect, test as base } from "./support/test";

const SIGN_ON = "Sign in with single sign-on";
const NOT_ACCEPTED = "The provider's answer could not be accepted";

const test = base.extend<{ provider: Provider }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async provider({}, use) {
    const provider = new Provider();
    await provider.listen();
    await use(provider);
    provider.stop();
  },

  otherOrigins: ({ provider }, use) => use([provider.url]),

  async server({ provider, serve }, use) {
    const flags = ["--oidc-issuer", provider.url, "--oidc-client-id", CLIENT_ID, ...serve.flags];
    const server = await startServer(flags, { HUSHPOST_OIDC_CLIENT_SECRET: CLIENT_SECRET });
    await provider.register(server.url);
    await use(server);
    await server.stop();
  },
});

/** From the sign-in page, through the provider's. */
async function signOn(page: Page, answer = "Allow") {
  await page.getByRole("button", { name: SIGN_ON }).click();
  await page.getByRole("button", { name: answer }).click();
}

async function expectRefusal(page: Page, words: string) {
  await expect(page.getByRole("alert")).toContainText(words);
  expect((await page.request.get("/api/v1/me")).status()).toBe(401);
}

test("a listed group gets an account and a role, until its user is disabled", async ({
  app,
  page,
  shop,
  server,
  provider,
}) => {
  await page.goto("/account/single-sign-on");
  await expect(app.region("Provider").getByRole("definition")).toHaveText([
    provider.url,
    `${server.url}/api/v1/oidc/callback`,
  ]);

  await app.button("Edit the lists").click();
  await app.field("Groups").fill("staff\nCN=Testers,DC=example");
  await checkScreenAtBothWidths(page, "sign-on-lists-dialog");
  await app.submit("Save");
  await expect(app.region("Who gets an account")).toContainText("CN=Testers,DC=example");
  await checkScreenAtBothWidths(page, "sign-on-lists");

  await app.open(shop.workspace, "members");
  await app.button("Map a group").click();
  await app.dialog().getByRole("combobox", { name: "Role" }).selectOption("editor");
  await app.submit("Add", { Group: "staff" });

  await page.context().clearCookies();
  await page.reload();
  await expect(app.button(SIGN_ON)).toBeFocused();
  await checkScreenAtBothWidths(page, "sign-on");
  await expect(page.getByText("If you run this server")).toBeHidden();
  await page.getByText("Cannot sign in?").press("Enter");
  await expect(page.getByText("If you run this server")).toBeVisible();
  await checkScreenAtBothWidths(page, "sign-in-help");
  await signOn(page);
  await expect(page.getByRole("row", { name: /Developer/ })).toContainText("EditorBy the group staff");
  const { cookies } = await page.context().storageState();

  await app.signIn({ token: ADMIN_TOKEN });
  await app.open(shop.workspace, "members");
  await expect(app.button("Remove the group staff")).toBeVisible();
  await checkScreenAtBothWidths(page, "group-mappings");
  await page.goto("/account/users");
  await app.button("Disable Developer").click();
  await app.submit("Disable");
  await expect(app.button("Enable Developer")).toBeVisible();
  await checkScreenAtBothWidths(page, "disabled-user");

  await page.context().addCookies(cookies);
  await page.goto("/");
  await signOn(page);
  await expectRefusal(page, "Your account is disabled");
});

test("what is wrong with a sign-on is refused, and said", async ({ page, api, provider }) => {
  await api.call("PUT", "/sign-on", { domains: ["example.test"], groups: [] });

  await test.step("a wrong state", async () => {
    const asked = page.waitForRequest(/\/auth\?/);
    await page.goto("/api/v1/oidc/start");
    const address = new URL((await asked).url());
    address.searchParams.set("state", "0".repeat(32));
    await page.goto(address.href);
    await page.getByRole("button", { name: "Allow" }).click();
    await expectRefusal(page, "began in another browser");
  });

  const alterations = {
    "a wrong nonce": { claims: { nonce: "other" } },
    "a wrong audience": { claims: { aud: "other" } },
    "a wrong signature": { key: newKey() },
  };
  for (const [name, alteration] of Object.entries(alterations)) {
    await test.step(name, async () => {
      provider.alteration = alteration;
      await signOn(page);
      await expectRefusal(page, NOT_ACCEPTED);
    });
  }
  // From here on it is signed again with no change, which shows that only the changes were refused.
  provider.alteration = {};

  await test.step("an unverified email", async () => {
    provider.person.email_verified = false;
    await signOn(page);
    await expectRefusal(page, "has not verified your email");
    await checkScreenAtBothWidths(page, "sign-on-refused");
  });

  await test.step("a person who cancels", async () => {
    await signOn(page, "Deny");
    await expectRefusal(page, "It was cancelled");
  });

  provider.person.email_verified = true;
  await signOn(page);
  await expect(new App(page).button("Create a workspace")).toBeVisible();
});

test.describe("with no passwords and no new workspaces", () => {
  test.use({ serve: { flags: ["--no-passwords", "--no-workspace-creation"] } });

  test("an invited person signs on after an outage, and after a key is rotated", async ({ page, api, provider }) => {
    const app = new App(page);
    const invited = await api.post("/users", { name: "Invited", email: provider.person.email });
    await page.goto(String(invited.inviteUrl));
    await expect(page.getByRole("main")).toContainText("This link signs you in once");
    await expect(page.getByLabel(/password/i)).toHaveCount(0);

    provider.stop();
    await app.button("Use single sign-on").click();
    await expectRefusal(page, "The sign-on provider cannot be reached");
    await expect(app.button("Use a password")).toHaveCount(0);

    await provider.listen();
    await signOn(page);
    await expect(page.getByRole("heading", { name: "You are in no workspace yet" })).toBeVisible();
    await expect(page.getByRole("button", { name: /New workspace|Import/ })).toHaveCount(0);

    await provider.rotateKey();
    await page.context().clearCookies();
    await page.goto(`/login#hash=${"a".repeat(64)}&machine=laptop`);
    await signOn(page);
    await expect(page.getByRole("main")).toContainText("It will act as Invited");

    provider.stop();
    await app.button("Approve").click();
    await expect(app.heading()).toHaveText("The terminal is signed in");
  });
});
