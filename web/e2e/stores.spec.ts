import { checkScreenAtBothWidths } from "./support/screens";
import { ADMIN_TOKEN } from "./support/server";
import { expect, test } from "./support/test";

test("Vault signs in with AppRole, and Azure with a client secret", async ({ app, page, api, shop, mock }) => {
  const row = (title: string) => page.getByRole("listitem").filter({ hasText: title });
  mock.on("/v1/auth/approle/login", (response) => response.end('{"auth": {"client_token": "fake-issued"}}'));
  mock.on("/fake-tenant/oauth2/v2.0/token", (response) => response.end('{"access_token": "fake-issued"}'));
  await app.open(shop.workspace, "stores");

  await app.button("Connect Vault").click();
  await app.fill("Token", "fake-token-of-the-other-way");
  await app.dialog().getByRole("combobox", { name: "Sign in with" }).selectOption("AppRole");
  await checkScreenAtBothWidths(page, "store-approle");
  await app.submit("Connect", { URL: mock.url, "Role ID": "fake-role-id", "Secret ID": "fake-secret-id" });
  await app.button("Test Vault").click();
  await expect(row("AppRole")).toContainText("Test passed");

  await app.button("Connect Azure Key Vault").click();
  await checkScreenAtBothWidths(page, "store-azure");
  await app.submit("Connect", {
    "Tenant ID": "fake-tenant",
    "Client ID": "fake-client",
    "Client secret": "fake-client-secret",
    Authority: mock.url,
    Endpoint: mock.url,
  });
  await app.button("Test Azure Key Vault").click();
  await expect(row("fake-tenant")).toContainText("Test passed");

  await test.step("someone else replaces a connection, and its test no longer counts", async () => {
    const stores = await api.list(`/workspaces/${shop.workspace.id}/secret-stores`);
    const vault = stores.find(({ kind }) => kind === "vault");
    await api.call("PUT", `/secret-stores/${vault?.id}`, { kind: "vault", url: mock.url, token: "fake-token" });
    await expect(row("A token")).toContainText("Not tested", { timeout: 15_000 });
    await expect(row("fake-tenant")).toContainText("Test passed");
  });
});

test("the administrator lends, an owner sees the terms, and the loan is ended", async ({ app, page, shop, mock }) => {
  const prefix = `vault://kv/data/${shop.workspace.id}/`;
  const loan = page.getByRole("listitem").filter({ hasText: prefix });
  const signInWith = app.dialog().getByRole("combobox", { name: "Sign in with" });
  await app.open(shop.workspace, "stores");

  await app.button("Connect Vault").click();
  await signInWith.selectOption("The server's Kubernetes token");
  await app.fill("URL", mock.url);
  await app.fill("Role", "shop");
  await app.fill("Prefix", "kv/data");
  await app.press("Lend");
  await expect(app.field("Prefix")).toHaveAttribute("aria-invalid", "true");
  await checkScreenAtBothWidths(page, "store-loan");
  await app.submit("Lend", { Prefix: prefix });

  await app.signIn(await shop.addMember("owner"));
  await app.open(shop.workspace, "stores");
  await expect(loan).toContainText("Lent by the administrator");
  await expect(app.button("Replace Vault")).toBeHidden();
  await checkScreenAtBothWidths(page, "stores-lent");

  await app.treeAction("Acme", "Delete");
  await expect(app.dialog()).toContainText("This ends 1 loan of the server's identity for good");
  await checkScreenAtBothWidths(page, "delete-workspace-with-loan");
  await app.submit("Cancel");

  await app.button("Connect AWS Secrets Manager").click();
  await expect(signInWith.getByRole("option")).toHaveText(["An access key"]);

  await app.signIn({ token: ADMIN_TOKEN });
  await page.goto("/account/loans");
  await expect(loan).toContainText("Vault for Acme");
  await checkScreenAtBothWidths(page, "loans");
  await loan.getByRole("button", { name: /^End the loan/ }).click();
  await app.submit("End the loan");
  await expect(loan).toBeHidden();
});
