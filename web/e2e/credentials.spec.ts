import { file } from "./support/files";
import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

test("a new capture is secret by its name until someone chooses", async ({ app, page, api, shop }) => {
  const request = await shop.addRequest("Log in");
  const stored = async () => (await api.get(`/requests/${request.id}`)).captures as object[];
  const box = (row: number) => page.getByRole("checkbox", { name: `Capture ${row} secret` });
  await app.open(request, "captures");
  for (const [index, name] of ["token", "orderId", "password"].entries()) {
    await app.fill(`Capture ${index + 1} name`, name);
    await app.fill(`Capture ${index + 1} expression`, `$.${name}`);
  }
  await box(3).check();
  await box(3).uncheck();
  await expect(box(1)).toBeChecked({ indeterminate: true });
  await checkScreen(page, "captures-undecided");

  await app.save();
  expect(await stored()).toMatchObject([{ secret: true, secretByName: true }, { secret: false }, { secret: false }]);
  await expect(box(1)).toBeChecked();
  await expect(page.getByRole("table", { name: "Captures" }).getByText("by name")).toHaveCount(1);
  await checkScreen(page, "captures-decided");

  await box(1).uncheck();
  await box(1).check();
  await app.save();
  const [chosen] = await stored();
  expect(chosen).toMatchObject({ secret: true });
  expect(chosen).not.toHaveProperty("secretByName");
});

test("a capture's name stays readable on a small laptop", async ({ app, page, shop }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.open(await shop.addRequest("Log in"), "captures");
  await app.fill("Capture 1 name", "token");

  const field = await app.field("Capture 1 name").boundingBox();
  expect(field?.width).toBeGreaterThan(70);
});

test("a viewer sees masks where a capture or a script saved a token", async ({ app, page, shop, mock }) => {
  mock.reply("/orders", "application/json", '{"first": "fake-captured-token", "second": "fake-scripted-token"}');
  const post = 'pm.environment.set("refreshToken", pm.response.json().second);';
  const request = await shop.addRequest("Log in", { scripts: { post } });
  await app.open(request, "captures");
  await app.fill("Capture 1 name", "token");
  await app.fill("Capture 1 expression", "$.first");
  await app.send();
  await app.open(shop.project, "outputs");
  await expect(page.getByRole("table", { name: "Your values" }).locator(".mask")).toHaveCount(2);

  await app.signIn(await shop.addMember("viewer"));
  await app.open(shop.project, "history");
  await page.getByRole("list", { name: "History" }).getByRole("link").click();
  await expect(app.field("Response body").locator(".mask")).toHaveCount(2);
  await expect(page.locator("body")).not.toContainText("fake-");
  await checkScreen(page, "tokens-in-history");
});

test("an import reports the password that it took out of a JSON body", async ({ app, page, api, shop, mock }) => {
  const body = '{"user": "tester", "password": "fake-imported-password"}';
  await app.open(shop.project);
  await app.button("Import").click();
  await app.chooseFile(
    "Choose files",
    file("login.http", `POST ${mock.url}/login\nContent-Type: application/json\n\n${body}`),
  );
  await app.press("Import");
  await expect(app.dialog()).toContainText(/Made secret.*password/);
  await checkScreen(page, "imported-password");

  const requests = await api.list(`/projects/${shop.project.id}/requests`);
  expect(requests).toHaveLength(1);
  expect(JSON.stringify(requests)).not.toContain("fake-imported-password");
});

test("a bearer token that is typed again replaces its secret", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Orders");
  await app.open(request, "auth");
  await page.getByLabel("Auth type").selectOption("Bearer token");
  for (const token of ["fake-first-token", "fake-second-token", "fake-third-token"]) {
    await app.fill("Token", token);
    await app.save();
    await expect(app.field("Token")).toHaveText("{{authToken}}");
  }

  expect(await api.variables(request)).toMatchObject([{ name: "authToken", secret: true }]);
  await app.send();
  expect(mock.received).toMatchObject([{ headers: { authorization: "Bearer fake-third-token" } }]);
});

test("a pasted cURL command is saved with its credentials as secrets", async ({ app, api, shop, mock }) => {
  const request = await shop.addRequest("Orders");
  await app.open(request);
  await app.paste("URL", `curl ${mock.url}/me -H 'X-Api-Key: fake-pasted-key' -H 'Cookie: session=fake-pasted-cookie'`);
  await expect(app.field("URL")).toHaveText(`${mock.url}/me`);
  await app.save();

  expect(JSON.stringify(await api.get(`/requests/${request.id}`))).not.toContain("fake-pasted");
  expect(await api.variables(request)).toMatchObject([{ secret: true }, { secret: true }]);
  await app.send();
  expect(mock.received).toMatchObject([
    { headers: { "x-api-key": "fake-pasted-key", cookie: "session=fake-pasted-cookie" } },
  ]);
});

test("a discarded paste leaves later saves as they were", async ({ app, api, shop, mock }) => {
  const request = await shop.addRequest("Orders", { headers: [{ name: "X-Api-Key", value: "fake-public-key" }] });
  await app.open(request);
  await app.paste("URL", `curl ${mock.url}/me`);
  await app.button("Discard").click();
  await app.fill("URL", "{{baseUrl}}/edited");
  await app.save();
  expect(await api.variables(request)).toEqual([]);
});

test("one click makes a saved credential secret", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Orders", { headers: [{ name: "X-Api-Key", value: "fake-typed-key" }] });
  await app.open(request, "headers");
  await expect(page.getByRole("group", { name: "Warnings" })).toContainText(/Plain credential.*X-Api-Key/);
  await expect(page.getByRole("group", { name: "Warnings" })).toContainText(
    /Every member.*even without saving.*history/,
  );
  await checkScreen(page, "plain-credential");

  await app.button("Make secret").click();
  await expect(page.getByText("Ready")).toBeVisible();
  await expect(app.field("Header 1 value")).toHaveText("{{X-Api-Key}}");
  expect(await api.variables(request)).toMatchObject([{ secret: true }]);
  await app.send();
  expect(mock.received).toMatchObject([{ headers: { "x-api-key": "fake-typed-key" } }]);
});

test("one click saves an unsaved credential as a secret", async ({ app, page, api, shop }) => {
  const request = await shop.addRequest("Orders");
  await app.open(request, "headers");
  await app.fill("Header 1 name", "X-Api-Key");
  await app.fill("Header 1 value", "fake-typed-key");
  await app.button("Save and make secret").click();

  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
  expect(JSON.stringify(await api.get(`/requests/${request.id}`))).not.toContain("fake-typed-key");
  expect(await api.variables(request)).toMatchObject([{ secret: true }]);
});

test("a request that uses an empty secret is not ready until it is filled in", async ({ app, page, api, shop }) => {
  await api.define(shop.staging, "key", "", { secret: true });
  await app.open(await shop.addRequest("Orders", { auth: { type: "bearer", token: "{{key}}" } }), "auth");
  await expect(page.getByTitle("Show the preview")).toContainText("Empty secret");
  await expect(page.getByText("Ready")).toBeHidden();
  await expect(app.region("Why these values")).toContainText("Empty secret");
  await expect(app.name("key")).toHaveAttribute("data-state", "emptySecret");
  await app.name("key").hover();
  await expect(app.card("key")).toContainText("Empty secret");
  await expect(app.card("key")).not.toContainText("********");
  await checkScreen(page, "empty-secret-preview");
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Fill in key" }).click();
  await app.button("Replace key").click();
  await app.submit("Save", { Value: "fake-filled-key" });
  await page.goBack();
  await expect(page.getByText("Ready")).toBeVisible();
});

test("an empty bearer token sends no header, and the response says so", async ({ app, page, api, shop, mock }) => {
  await api.define(shop.staging, "key", "", { secret: true });
  await app.open(await shop.addRequest("Orders", { auth: { type: "bearer", token: "{{key}}" } }));
  await expect(app.region("What will be sent")).toContainText("/orders");
  await expect(app.region("What will be sent")).not.toContainText("Bearer");
  await app.send();

  expect(mock.received[0]?.headers).not.toHaveProperty("authorization");
  await expect(page.getByRole("group", { name: "Warnings" })).toContainText("Empty secret");
  await checkScreen(page, "empty-secret-response");
});

test("tables, the comparison and values mark an empty secret", async ({ app, page, api, shop }) => {
  await api.define(shop.staging, "key", "", { secret: true });
  await api.define(shop.production, "key", "fake-production-key", { secret: true });
  const library = await shop.addLibrary("Shared");
  await api.define(library, "password", "", { secret: true });

  await app.open(shop.staging, "variables");
  await expect(page.getByRole("table", { name: "Variables" })).toContainText("Empty secret");
  await checkScreen(page, "empty-secret-table");

  await app.open(shop.project, "environments");
  await expect(page.getByTitle("Edit key in Staging")).toHaveText("Empty secret");
  await expect(page.getByTitle("Edit key in Production")).toHaveText("********");
  await checkScreen(page, "empty-secret-comparison");

  await app.section("Variables", "Resolved values");
  await page.getByRole("combobox", { name: "Project environment" }).selectOption("Staging");
  await expect(app.region("Winners").getByRole("button", { name: /^key/ })).toContainText("Empty secret");

  await app.open(library, "values");
  await expect(app.region("Winners")).toContainText("Empty secret");
  await checkScreen(page, "empty-secret-values");
});
