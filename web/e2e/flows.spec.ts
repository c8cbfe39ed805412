import { file } from "./support/files";
import { expect, test } from "./support/test";

test("multipart, file and GraphQL bodies arrive as they were edited", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Upload", { method: "POST" }), "body");
  await page.getByRole("radio", { name: "Multipart" }).click();
  await app.fill("Part 1 name", "stage");
  await app.fill("Part 1 value", "{{stage}}");
  await app.fill("Part 2 name", "report");
  await app.chooseFile("Choose a file as part 2 value", file("report.txt", "twelve bytes"));
  await expect(page.getByRole("table", { name: "Parts" })).toContainText("report.txt12 B");
  await app.save();
  await app.send();

  await page.getByRole("radio", { name: "File" }).click();
  await app.chooseFile("Choose a file", file("rows.csv", "a,b", "text/csv"));
  await expect(page.getByText("rows.csv").first()).toBeVisible();
  await app.send();

  await page.getByRole("radio", { name: "GraphQL" }).click();
  await app.fill("GraphQL query", "{ orders { id } }");
  await app.fill("GraphQL variables", '{"stage": "{{stage}}"}');
  await app.send();

  const [multipart, whole, graphql] = mock.received;
  expect(multipart?.body).toMatch(/name="stage"\r\n\r\nstaging\r\n.*filename="report.txt".*twelve bytes/s);
  expect(whole).toMatchObject({ body: "a,b", headers: { "content-type": "text/csv" } });
  expect(JSON.parse(graphql?.body ?? "")).toEqual({ query: "{ orders { id } }", variables: { stage: "staging" } });

  await app.treeItem("Shop").click();
  await app.tab("Settings");
  await expect(app.region("Files").getByRole("listitem").filter({ hasText: "report.txt" })).toContainText(
    "Sent by 1 saved request",
  );
  await app.button("Delete rows.csv").click();
  await expect(app.dialog()).toContainText("Sent by no saved request");
  await app.submit("Delete");
  await expect(app.region("Files").getByRole("listitem")).toHaveText([/report\.txt/]);
});

test("an imported file part with no file says so, and can become text", async ({ app, page, shop, mock }) => {
  const body = { type: "multipart", fields: [{ name: "photo", fileName: "" }] };
  await app.open(await shop.addRequest("Upload", { method: "POST", body }), "body");
  await expect(page.getByRole("table", { name: "Parts" })).toContainText("Not uploaded");
  await app.button("Use text as part 1 value").click();
  await app.fill("Part 1 value", "none");
  await app.send();
  expect(mock.received[0]?.body).toMatch(/name="photo"\r\n\r\nnone\r\n/);
});

test("OAuth 2, Digest and AWS signatures are set up in the auth editor", async ({ app, page, shop, mock }) => {
  mock.reply("/token", "application/json", '{"access_token": "fake-issued-token", "token_type": "Bearer"}');
  await app.open(await shop.addRequest("Orders"), "auth");
  await page.getByLabel("Auth type").selectOption("OAuth 2");
  await app.fill("Token URL", "{{baseUrl}}/token");
  await app.fill("Client ID", "shop");
  await app.fill("Client secret", "fake-client-secret");
  await app.save();
  await expect(app.field("Client secret")).toHaveText(/^\{\{\w+\}\}$/);
  await app.send();
  expect(mock.received.at(-1)?.headers.authorization).toBe("Bearer fake-issued-token");
  await expect(app.field("Response body")).not.toContainText("fake-issued-token");

  await page.getByLabel("Auth type").selectOption("AWS Signature 4");
  await app.fill("Access key", "FAKEACCESSKEY");
  await app.fill("Secret key", "fake-secret-key");
  await app.fill("Region", "eu-west-1");
  await app.fill("Service", "s3");
  await app.send();
  expect(mock.received.at(-1)?.headers.authorization).toMatch(/Credential=FAKEACCESSKEY\/\d+\/eu-west-1\/s3/);

  mock.on("/orders", (response, { headers }) =>
    response
      .writeHead(headers.authorization ? 200 : 401, {
        "WWW-Authenticate": 'Digest realm="shop", nonce="1", qop="auth"',
      })
      .end(),
  );
  await page.getByLabel("Auth type").selectOption("Digest");
  await app.fill("Username", "tester");
  await app.fill("Password", "fake-password");
  await app.send();
  expect(mock.received.at(-1)?.headers.authorization).toMatch(/^Digest .*username="tester"/);
});

test("a client certificate's typed key moves into a secret", async ({ app, page, api, shop }) => {
  const request = await shop.addRequest("Orders");
  await app.open(request, "settings");
  await page.getByRole("checkbox", { name: "Present a client certificate" }).check();
  await app.fill("Certificate", "{{clientCertificate}}");
  await app.fill("Private key", "fake-private-key\nsecond line");
  await expect(app.name("clientCertificate")).toHaveAttribute("data-state", "unresolved");
  await app.save();
  await expect(app.field("Private key")).toHaveText(/^\{\{\w+\}\}$/);
  expect(await api.variables(request)).toMatchObject([{ secret: true }]);
});

test("assertions and scripts report beside the response, as text", async ({ app, page, api, shop, mock }) => {
  mock.reply("/orders", "application/json", '{"total": 1.05}');
  const request = await shop.addRequest("Orders");
  await app.open(request, "tests");
  await app.fill("Assertion 1 expected", "201");
  await page.getByLabel("Assertion 2 of").selectOption("JSON");
  await app.fill("Assertion 2 expression", "$.total");
  await app.field("Assertion 2 expected").pressSequentially("1.05");
  await app.tab("Scripts");
  await app.fill("Script after the response", 'console.warn("<b>logged</b>");');
  await app.button("Insert an example").click();
  await app.choose("Test the status");
  await expect(app.field("Script after the response")).toContainText("pm.test");
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ assertions: [{ value: 201 }, { value: 1.05 }] });

  await app.send("1 of 3 tests failed");
  await app.tab("Tests", "Result");
  const failed = page.getByRole("listitem").filter({ has: page.getByRole("img", { name: "Failed" }) });
  await expect(failed).toContainText("status eq 201");
  await app.tab("Console");
  await expect(page.getByRole("list", { name: "Console" })).toContainText("<b>logged</b>");

  await page.getByRole("radio", { name: "Before the send" }).click();
  await app.fill("Script before the send", 'throw new Error("stopped here");');
  await app.send("Failed");
  await app.tab("Problem");
  await expect(page.getByRole("alert")).toContainText("stopped here");
});

test("an auto capture logs in first, and the cookie jar can be seen and cleared", async ({ app, page, shop, mock }) => {
  mock.on("/login", (response) =>
    response.setHeader("Set-Cookie", "sid=fake-session-cookie; Path=/").end('{"id": "7"}'),
  );
  const login = await shop.addRequest("Log in", {
    url: "{{baseUrl}}/login",
    captures: [{ name: "userId", from: "json", expr: "$.id" }],
  });
  const profile = await shop.addRequest("Profile", { url: "{{baseUrl}}/users/{{userId}}" });
  await app.open(login, "captures");
  await page.getByRole("checkbox", { name: "Capture 1 auto" }).check();
  await app.save();
  await app.open(profile);
  await app.send();
  expect(mock.received).toMatchObject([
    { url: "/login" },
    { url: "/users/7", headers: { cookie: "sid=fake-session-cookie" } },
  ]);

  await app.open(shop.project, "cookies");
  await expect(page.getByRole("table", { name: "Your cookies" })).toContainText(/sid.*127\.0\.0\.1.*Staging/);
  await app.button("Clear all cookies").click();
  await app.submit("Clear");
  await expect(page.getByText("You have no cookies here")).toBeVisible();
});

test("a folder runs over a data file, and stays among the past runs", async ({ app, page, shop, mock }) => {
  const folder = await shop.addFolder("Orders");
  const assertions = [{ from: "json", expr: "$.url", op: "eq", value: "/production/0042" }];
  await shop.addRequest("Get order", { folderId: folder.id, url: "{{baseUrl}}/{{stage}}/{{id}}", assertions });
  await shop.addRequest("Outside the folder");
  await app.open(folder);
  await app.button("Run").click();
  await app.dialog().getByLabel("Project environment").selectOption("Production");
  await app.chooseFile("Choose a file", file("ids.csv", "id\n1,2\n"));
  await app.press("Run");
  await expect(app.dialog().getByRole("alert")).toContainText(/line 2/i);
  await app.chooseFile("Choose another", { ...file("ids.csv", ""), buffer: Buffer.from("id\ncafé\n", "latin1") });
  await app.press("Run");
  await expect(app.dialog().getByRole("alert")).toContainText("not UTF-8");
  await app.chooseFile("Choose another", file("ids.csv", "id\r\n0042\r\n0043\r\n"));
  await app.submit("Run");

  await expect(app.outcome()).toHaveText("Failed");
  const results = page.getByRole("list", { name: "Results" }).getByRole("link");
  await expect(results).toHaveCount(2);
  expect(mock.received.map(({ url }) => url)).toEqual(["/production/0042", "/production/0043"]);
  await page.getByLabel("Only failures").check();
  await expect(results).toHaveText([/1 of 1 test failed/]);
  await page.getByRole("link", { name: "All runs" }).click();
  await expect(page.getByRole("list", { name: "Runs" })).toContainText(/Failed.*Orders/);
});

test("a run shows its progress and can be cancelled", async ({ app, page, shop, mock }) => {
  mock.on("/stuck", () => {});
  await shop.addRequest("First");
  await shop.addRequest("Stuck", { url: "{{baseUrl}}/stuck", settings: { timeoutMs: 120_000 } });
  await app.open(shop.project, "runs");
  await app.button("Run the project").click();
  await app.submit("Run");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", "1");
  await app.button("Cancel the run").click();
  await expect(app.outcome()).toHaveText("Cancelled");
});

test("an authorization code is fetched in another window, and traded by the server", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  mock.on("/authorize", (response, { url }) => {
    const asked = new URL(url ?? "", mock.url).searchParams;
    const answer = new URLSearchParams({ code: "fake-code", state: asked.get("state") ?? "" });
    response.writeHead(302, { Location: `${asked.get("redirect_uri")}?${answer}` }).end();
  });
  mock.reply("/token", "application/json", '{"access_token": "fake-consented-token"}');
  const urls = { authUrl: "{{baseUrl}}/authorize", tokenUrl: "{{baseUrl}}/token" };
  await api.patch(`/projects/${shop.project.id}`, {
    auth: { type: "oauth2", grant: "authorizationCode", clientId: "shop", ...urls },
  });
  await app.open(await shop.addRequest("Orders"), "auth");
  await app.button("Authorize").click();
  await expect(page.locator(".toast")).toContainText("Authorized");
  await app.send();
  expect(mock.received.at(-1)?.headers.authorization).toBe("Bearer fake-consented-token");

  await app.button("Forget my tokens").click();
  await app.send("Failed");
  await expect(page.getByRole("alert")).toContainText("no valid token");
});
