import { file, petsCollection } from "./support/files";
import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

for (const [colorScheme, width, height] of [
  ["light", 1440, 900],
  ["dark", 1024, 768],
] as const) {
  test.describe(`${colorScheme} at ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height } });

    test("signing in and the first page have no serious finding", async ({ page, api, server }) => {
      await page.goto("/");
      await expect(page.getByLabel("Email")).toBeVisible();
      await checkScreen(page, "sign-in");
      await page.goto("about:blank");
      await page.goto(String((await api.post("/users", { name: "Test user", email: "user@example.test" })).inviteUrl));
      await expect(page.getByLabel("New password")).toBeVisible();
      await checkScreen(page, "invitation");
      await page.goto("about:blank");
      await page.goto(server.signInLink);
      await expect(page.getByText("Start with a workspace")).toBeVisible();
      await checkScreen(page, "welcome");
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
      await checkScreen(page, "preview");
      await app.send("Blocked");
      await checkScreen(page, "blocked");
      await app.button("Use stage").click();
      await app.tab("Params");
      await app.send();
      await checkScreen(page, "response");

      for (const [part, result] of [
        ["Auth", "Headers"],
        ["Variables", "Request"],
        ["Captures", "History"],
        ["Settings", "Preview"],
      ] as const) {
        await app.tab(part, "Request");
        await app.tab(result, "Result");
        await checkScreen(page, part.toLowerCase());
      }
      await app.name("stage").first().hover();
      await expect(app.card("stage")).toBeVisible();
      await checkScreen(page, "card");
      await page.keyboard.press("Escape");
      await app.environment().click();
      await checkScreen(page, "picker");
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
      await app.open(shop.project, "environments");
      await checkScreen(page, "project-environments");
      for (const tab of ["Overview", "Variables", "My values", "History"]) {
        await app.tab(tab);
        await checkScreen(page, `project-${tab.toLowerCase()}`);
      }
      await page.getByRole("list", { name: "History" }).getByRole("link").click();
      await expect(app.outcome()).toBeVisible();
      await checkScreen(page, "record");

      await app.open(shop.staging);
      await app.button("Replace token").click();
      await checkScreen(page, "variable-dialog");
      await page.keyboard.press("Escape");
      await app.button("Search Ctrl K").or(app.button("Search ⌘ K")).click();
      await expect(page.getByRole("option", { name: "Delete", exact: true })).toBeAttached();
      await checkScreen(page, "palette");
      await page.getByRole("option", { name: "Delete", exact: true }).click();
      await expect(app.dialog()).toContainText("List orders");
      await checkScreen(page, "delete-dialog");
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
      await checkScreen(page, "library");
      await app.open(shop.workspace, "libraries");
      await checkScreen(page, "libraries");
      await app.open(shop.workspace, "stores");
      await checkScreen(page, "stores");
      await app.button("Connect Vault").click();
      await checkScreen(page, "store-dialog");
      await app.open(shop.project, "releases");
      await checkScreen(page, "releases");
      await page.getByRole("link", { name: "See values" }).click();
      await app.button("Region/EU").click();
      await page.getByRole("button", { name: /^Host eu/ }).click();
      await checkScreen(page, "values");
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
      await checkScreen(page, "tests");
      await app.tab("Scripts");
      await app.tab("Console");
      await checkScreen(page, "scripts");
      await app.tab("Body", "Request");
      await app.chooseFile("Choose a file as part 2 value", file("invoice.pdf", "%PDF", "application/pdf"));
      await expect(page.getByRole("table", { name: "Parts" })).toContainText("invoice.pdf");
      await checkScreen(page, "multipart");
      await page.getByRole("radio", { name: "GraphQL" }).click();
      await checkScreen(page, "graphql");
      await app.tab("Auth");
      await page.getByLabel("Auth type").selectOption("OAuth 2");
      await page.getByLabel("Grant").selectOption("authorizationCode");
      await checkScreen(page, "oauth");
      await app.button("Discard").click();

      await app.open(shop.project, "cookies");
      await checkScreen(page, "cookies");
      await app.tab("Settings");
      await expect(app.region("Files")).toBeVisible();
      await checkScreen(page, "files");
      await app.button("Run").click();
      await app.fill("Iterations", "3");
      await checkScreen(page, "run-dialog");
      await app.submit("Run");
      await expect(app.outcome()).toHaveText("Failed");
      await expect(page.getByRole("list", { name: "Results" }).getByRole("link")).toHaveCount(3);
      await checkScreen(page, "run");
      await page.getByRole("link", { name: "All runs" }).click();
      await expect(page.getByRole("list", { name: "Runs" })).toBeVisible();
      await checkScreen(page, "runs");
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
        await app.section("Team", tab);
        await checkScreen(page, tab.toLowerCase().replace(" ", "-"));
      }
      await app.button("New token").click();
      await app.fill("Name", "CI");
      await checkScreen(page, "token-dialog");
      await app.button("Create").click();
      await expect(app.field("Token")).toBeVisible();
      await checkScreen(page, "new-token");
      await app.submit("Done");
      await app.section("Team", "Members");
      await app.button("Add a member").click();
      await checkScreen(page, "member-dialog");
      await page.goto("/account/users");
      await expect(page.getByRole("table", { name: "Users" })).toBeVisible();
      await checkScreen(page, "users");
      await app.open(shop.staging);
      await app.button("Replace apiKey").click();
      await checkScreen(page, "hosts");

      await app.signIn(runner);
      await app.open(request);
      await expect(page.getByText("Ready")).toBeVisible();
      await checkScreen(page, "read-only");
      await app.button("Send").click();
      await checkScreen(page, "confirmation");
      await page.goto("/account");
      await expect(page.getByText("This browser")).toBeVisible();
      await checkScreen(page, "account");
    });

    test("import and export have no serious finding", async ({ app, page, shop, mock }) => {
      await app.open(shop.project);
      await app.button("Import").click();
      await checkScreen(page, "import");
      await page.getByRole("radio", { name: "cURL or text" }).click();
      await checkScreen(page, "import-text");
      await app.submit("Cancel");
      const drop = await app.dragOver(app.heading(), petsCollection(mock.url));
      await expect(page.getByText("Drop it to import it")).toBeVisible();
      await checkScreen(page, "drop");
      await drop();
      await app.press("Import");
      await expect(app.region("Warnings")).toBeVisible();
      await checkScreen(page, "warnings");
      await app.submit("Done");
      await app.treeAction("Pets", "Export");
      await checkScreen(page, "export");
      await app.submit("Done");
      await app.treeItem("List pets").click();
      await app.button("Copy as cURL or code").click();
      await expect(app.field("Command")).toBeVisible();
      await checkScreen(page, "curl");
    });
  });
}
