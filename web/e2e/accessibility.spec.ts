import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { file, petsCollection } from "./support/files";
import { expect, test } from "./support/test";

/** Checks what is on screen. With SCREENS set to a folder, it also leaves a picture there to look at. */
async function check(page: Page, screen: string) {
  await expect(page.getByRole("status", { name: "Loading", includeHidden: true })).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      screen,
    )
    .toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${screen} fits`)
    .toBe(true);
  if (process.env.SCREENS)
    await page.screenshot({ path: `${process.env.SCREENS}/${test.info().titlePath[1]?.split(" ")[0]}-${screen}.png` });
}

for (const [colorScheme, width, height] of [
  ["light", 1440, 900],
  ["dark", 1024, 768],
] as const) {
  test.describe(`${colorScheme} at ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height } });

    test("signing in and the first page have no serious finding", async ({ page, api, server }) => {
      await page.goto("/");
      await expect(page.getByLabel("Email")).toBeVisible();
      await check(page, "sign-in");
      await page.goto("about:blank");
      await page.goto(String((await api.post("/users", { name: "Test user", email: "user@example.test" })).inviteUrl));
      await expect(page.getByLabel("New password")).toBeVisible();
      await check(page, "invitation");
      await page.goto("about:blank");
      await page.goto(server.signInLink);
      await expect(page.getByText("Start with a workspace")).toBeVisible();
      await check(page, "welcome");
    });

    test("a request's page has no serious finding", async ({ app, page, api, shop }) => {
      await api.define(shop.staging, "token", "fake-token-value", { secret: true });
      await api.define(shop.workspace, "stage", "default");
      const folder = await shop.addFolder("Orders", { auth: { type: "bearer", token: "{{token}}" } });
      const request = await shop.addRequest("Create an order", {
        folderId: folder.id,
        method: "POST",
        url: "{{baseUrl}}/{{Stage}}/orders",
        query: [
          { name: "expand", value: "{{stage}}" },
          { name: "debug", value: "1", enabled: false },
        ],
        headers: [{ name: "Idempotency-Key", value: "{{$uuid}}" }],
        body: { type: "json", text: '{\n  "stage": "{{stage}}",\n  "quantity": 2\n}' },
        captures: [{ name: "method", from: "json", expr: "$.method" }],
      });
      await api.define(request, "stage", "local", { enabled: false });
      await app.open(request);
      await expect(app.button("Use stage")).toBeVisible();
      await check(page, "preview");
      await app.send("Blocked");
      await check(page, "blocked");
      await app.button("Use stage").click();
      await app.tab("Params");
      await app.send();
      await check(page, "response");

      for (const [part, result] of [
        ["Auth", "Headers"],
        ["Variables", "Request"],
        ["Captures", "History"],
        ["Settings", "Preview"],
      ] as const) {
        await app.tab(part, "Request");
        await app.tab(result, "Result");
        await check(page, part.toLowerCase());
      }
      await app.name("stage").first().hover();
      await expect(app.card("stage")).toBeVisible();
      await check(page, "card");
      await page.keyboard.press("Escape");
      await page.getByRole("button", { name: /^Project environment/ }).click();
      await check(page, "picker");
    });

    test("a project's pages, the palette and dialogs have no serious finding", async ({ app, page, api, shop }) => {
      await api.define(shop.staging, "token", "fake-token-value", { secret: true });
      await api.define(shop.project, "password", "fake-password", {
        secret: true,
        description: "For the test account",
      });
      await api.define(shop.project, "ordersUrl", "{{baseUrl}}/orders");
      await shop.addFolder("Orders");
      const request = await shop.addRequest("List orders", { captures: [{ name: "status", from: "status" }] });
      await api.post(`/requests/${request.id}/execute`);
      await app.open(shop.project);
      for (const tab of ["Overview", "Variables", "Environments", "Outputs", "History"]) {
        await app.tab(tab);
        await check(page, `project-${tab.toLowerCase()}`);
      }
      await page.getByRole("list", { name: "History" }).getByRole("link").click();
      await expect(app.outcome()).toBeVisible();
      await check(page, "record");

      await app.open(shop.staging);
      await app.button("Replace token").click();
      await check(page, "variable-dialog");
      await page.keyboard.press("Escape");
      await app.button("Search Ctrl K").or(app.button("Search ⌘ K")).click();
      await expect(page.getByRole("option", { name: "Delete" })).toBeAttached();
      await check(page, "palette");
      await page.getByRole("option", { name: "Delete" }).click();
      await expect(app.dialog()).toContainText("List orders");
      await check(page, "delete-dialog");
    });

    test("libraries, releases and secret stores have no serious finding", async ({ app, page, api, shop }) => {
      const base = await shop.addLibrary("Defaults", { description: "For every region" });
      const library = await shop.addLibrary("Regions", { parentId: base.id });
      await api.define(base, "Host", "example.test");
      await api.define(library, "Host", "eu.example.test", { tags: ["Region/EU"] });
      await api.define(library, "Host", "blue.us.example.test", { tags: ["Region/US", "Tenant/Blue"] });
      await api.define(library, "Url", "https://@[host]/${{ release.version }}");
      await api.define(library, "DbPassword", "", { ref: "vault://kv/data/app#password" });
      await api.patch(`/workspaces/${shop.workspace.id}`, { tagWeights: { Tenant: 8, Region: 2 } });
      await api.patch(`/projects/${shop.project.id}`, { libraryIds: [library.id] });
      await api.post(`/projects/${shop.project.id}/releases`, { version: "1.4.0", data: { build: 812 } });
      await app.open(library);
      await check(page, "library");
      await app.open(shop.workspace, "libraries");
      await check(page, "libraries");
      await app.tab("Secret stores");
      await check(page, "stores");
      await app.button("Connect Vault").click();
      await check(page, "store-dialog");
      await app.open(shop.project, "releases");
      await check(page, "releases");
      await page.getByRole("link", { name: "See values" }).click();
      await app.button("Region/EU").click();
      await page.getByRole("button", { name: /^Host eu/ }).click();
      await check(page, "values");
    });

    test("the editors of a flow, and runs, have no serious finding", async ({ app, page, shop, mock }) => {
      mock.on("/orders", (response) => response.setHeader("Set-Cookie", "sid=fake-cookie").end('{"total": 3}'));
      const request = await shop.addRequest("Create an order", {
        method: "POST",
        body: { type: "multipart", fields: [{ name: "stage", value: "{{stage}}" }] },
        captures: [{ name: "total", from: "json", expr: "$.total" }],
        assertions: [
          { from: "status", op: "eq", value: 200 },
          { from: "json", expr: "$.total", op: "gt", value: 5 },
        ],
        scripts: { post: 'const { total } = pm.response.json();\nconsole.log("total", total);\nconsole.warn("low");' },
      });
      await app.open(request, "tests");
      await app.send();
      await app.tab("Tests", "Result");
      await check(page, "tests");
      await app.tab("Scripts");
      await app.tab("Console");
      await check(page, "scripts");
      await app.tab("Body", "Request");
      await app.chooseFile("Choose a file as part 2 value", file("invoice.pdf", "%PDF", "application/pdf"));
      await expect(page.getByRole("table", { name: "Parts" })).toContainText("invoice.pdf");
      await check(page, "multipart");
      await page.getByRole("radio", { name: "GraphQL" }).click();
      await check(page, "graphql");
      await app.tab("Auth");
      await page.getByLabel("Auth type").selectOption("OAuth 2");
      await page.getByLabel("Grant").selectOption("authorizationCode");
      await check(page, "oauth");
      await app.button("Discard").click();

      await app.open(shop.project, "cookies");
      await check(page, "cookies");
      await app.tab("Settings");
      await expect(app.region("Files")).toBeVisible();
      await check(page, "files");
      await app.button("Run").click();
      await app.fill("Iterations", "3");
      await check(page, "run-dialog");
      await app.submit("Run");
      await expect(app.outcome()).toHaveText("Failed");
      await expect(page.getByRole("list", { name: "Results" }).getByRole("link")).toHaveCount(3);
      await check(page, "run");
      await page.getByRole("link", { name: "All runs" }).click();
      await expect(page.getByRole("list", { name: "Runs" })).toBeVisible();
      await check(page, "runs");
    });

    test("a team's pages have no serious finding", async ({ app, page, api, shop }) => {
      await shop.addMember("owner");
      const runner = await shop.addMember("runner");
      await api.post(`/workspaces/${shop.workspace.id}/tokens`, { name: "Deploy", role: "viewer", readSecrets: true });
      await api.define(shop.staging, "apiKey", "fake-bound-key", { secret: true, hosts: ["api.example.test"] });
      await api.patch(`/environments/${shop.staging.id}`, { protected: true });
      const request = await shop.addRequest("Refund", {
        method: "POST",
        query: [{ name: "stage", value: "{{stage}}" }],
      });
      await app.open(shop.workspace);
      for (const tab of ["Members", "Audit log", "Tokens"]) {
        await app.tab(tab);
        await check(page, tab.toLowerCase().replace(" ", "-"));
      }
      await app.button("New token").click();
      await app.fill("Name", "CI");
      await check(page, "token-dialog");
      await app.button("Create").click();
      await expect(app.field("Token")).toBeVisible();
      await check(page, "new-token");
      await app.submit("Done");
      await app.tab("Members");
      await app.button("Add a member").click();
      await check(page, "member-dialog");
      await page.goto("/account/users");
      await expect(page.getByRole("table", { name: "Users" })).toBeVisible();
      await check(page, "users");
      await app.open(shop.staging);
      await app.button("Replace apiKey").click();
      await check(page, "hosts");

      await app.signIn(runner);
      await app.open(request);
      await expect(page.getByText("Ready")).toBeVisible();
      await check(page, "read-only");
      await app.button("Send").click();
      await check(page, "confirmation");
      await page.goto("/account");
      await expect(page.getByText("This browser")).toBeVisible();
      await check(page, "account");
    });

    test("import and export have no serious finding", async ({ app, page, shop, mock }) => {
      await app.open(shop.project);
      await app.button("Import").click();
      await check(page, "import");
      await page.getByRole("radio", { name: "cURL or text" }).click();
      await check(page, "import-text");
      await app.submit("Cancel");
      const drop = await app.hold(app.heading(), petsCollection(mock.url));
      await expect(page.getByText("Drop it to import it")).toBeVisible();
      await check(page, "drop");
      await drop();
      await app.press("Import");
      await expect(app.region("Warnings")).toBeVisible();
      await check(page, "warnings");
      await app.submit("Done");
      await app.treeAction("Pets", "Export");
      await check(page, "export");
      await app.submit("Done");
      await app.treeItem("List pets").click();
      await app.button("Copy as cURL").click();
      await expect(app.field("Command")).toBeVisible();
      await check(page, "curl");
    });
  });
}
