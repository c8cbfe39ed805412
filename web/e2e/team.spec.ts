import { expect, test } from "./support/test";

test("an invited member chooses a password, signs in with it, and is removed at once", async ({
  app,
  page,
  api,
  shop,
}) => {
  await app.open(shop.workspace, "members");
  await app.button("Add a member").click();
  await app.fill("Name", "Test editor");
  await app.fill("Email", "editor@example.test");
  await app.dialog().getByLabel("Role").selectOption("Editor");
  await app.button("Add").click();
  const link = await app.field("Invitation link").inputValue();
  await app.submit("Done");
  await expect(page.getByRole("table", { name: "Members" })).toContainText(/Test editor.*Editor/);

  await page.context().clearCookies();
  await page.goto(link);
  await page.getByLabel("New password").fill("fake-first-password");
  await app.button("Continue").click();
  await expect(app.heading()).toHaveText("Shop");
  expect(page.url()).not.toContain("#");
  await app.button("Account: Test editor").click();
  await app.choose("Your account");
  await app.button("Change your password").click();
  await page.getByLabel("Current password").fill("fake-first-password");
  await page.getByLabel("New password").fill("fake-second-password");
  await app.submit("Save");

  await page.context().clearCookies();
  await page.goto(`/projects/${shop.project.id}`);
  await app.fill("Email", "editor@example.test");
  await page.getByLabel("Password").fill("fake-first-password");
  await app.button("Sign in").click();
  await expect(page.getByRole("alert")).toContainText("is wrong");
  await page.getByLabel("Password").fill("fake-second-password");
  await app.button("Sign in").click();
  await expect(app.heading()).toHaveText("Shop");

  const [member] = await api.list(`/workspaces/${shop.workspace.id}/members`);
  await api.call("DELETE", `/workspaces/${shop.workspace.id}/members/${member?.userId}`);
  await page.reload();
  await expect(page.getByText("There is nothing here")).toBeVisible();
});

test("each role is offered only what it can do", async ({ app, page, api, shop }) => {
  await api.define(shop.workspace, "key", "fake-team-secret", { secret: true });
  const request = await shop.addRequest("Orders");
  const refused: string[] = [];
  page.on("response", (response) => response.status() === 403 && refused.push(response.url()));

  for (const [rank, role] of ["viewer", "runner", "editor", "owner"].entries()) {
    const [sends, edits, owns] = [rank >= 1, rank >= 2, rank >= 3];
    await app.signIn(await shop.addMember(role));
    await app.open(request);
    await expect(page.getByText("Ready")).toBeVisible();
    await expect(app.button("Send")).toBeVisible({ visible: sends });
    await expect(app.button("Save")).toBeVisible({ visible: edits });
    await app.fill("URL", "{{baseUrl}}/edited");
    await expect(app.field("URL")).toHaveText(edits ? "{{baseUrl}}/edited" : "{{baseUrl}}/orders");
    if (sends) await app.send();
    if (edits) await app.button("Discard").click();

    await app.treeItem("Acme").click();
    await app.tab("Variables");
    await expect(page.getByRole("table", { name: "Variables" })).toContainText("********");
    await expect(app.button("Replace key")).toBeVisible({ visible: edits });
    await expect(app.button("Reveal key")).toBeVisible({ visible: owns });
    await app.tab("Team");
    await expect(page.getByRole("table", { name: "Members" })).toBeVisible();
    await expect(page.getByRole("link", { name: /Tokens|Audit log/ })).toHaveCount(owns ? 2 : 0);
    await app.tab("Settings");
    await expect(page.getByRole("link", { name: /^(Libraries|Secret stores)/ })).toHaveCount(owns ? 2 : 1);
    await app.button("Actions for this workspace").click();
    await expect(page.getByRole("menuitem", { name: "Copy link" })).toBeVisible();
    await expect(page.getByRole("menuitem", { name: "Rename" })).toBeVisible({ visible: edits });
    await expect(page.getByRole("menuitem", { name: "Delete" })).toBeVisible({ visible: owns });
  }
  expect(refused).toEqual([]);
});

test("another user does not inherit drafts or overrides", async ({ app, page, shop }) => {
  const editor = await shop.addMember("editor");
  await app.open(await shop.addRequest("Orders"));
  await app.button("Add override").click();
  await app.submit("Override", { Name: "stage", Value: "private" });
  await app.fill("URL", "{{baseUrl}}/private");
  await expect(page.locator(".wire")).toContainText("/private");
  await page.context().clearCookies();
  await page.keyboard.press("ControlOrMeta+s");
  await app.fill("Email", editor.email);
  await page.getByLabel("Password").fill(editor.password);
  await app.button("Sign in").click();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/orders");
  await expect(page.getByText("Ready")).toBeVisible();
  await expect(page.getByText("1 override")).toBeHidden();
});

test("a service token is shown once, works until it is revoked, and is audited", async ({
  app,
  page,
  shop,
  server,
}) => {
  await app.open(shop.workspace, "tokens");
  await app.button("New token").click();
  await app.fill("Name", "CI");
  await app.button("Create").click();
  const token = await app.field("Token").inputValue();
  const status = async () =>
    (await fetch(`${server.url}/api/v1/me`, { headers: { Authorization: `Bearer ${token}` } })).status;
  await app.submit("Done");
  expect((await page.content()) + (await app.storage())).not.toContain(token);
  expect(await status()).toBe(200);

  await app.button("Revoke CI").click();
  await app.submit("Revoke");
  expect(await status()).toBe(401);
  await app.section("Team", "Audit log");
  await expect(page.getByRole("table", { name: "Audit log" })).toContainText(
    /Revoked a token.*CI.*Created a token.*CI/,
  );
});

test("a secret that is given hosts goes nowhere else", async ({ app, page, api, shop, mock }) => {
  await api.define(shop.project, "key", "fake-bound-secret", { secret: true });
  const request = await shop.addRequest("Orders", { headers: [{ name: "X-Key", value: "{{key}}" }] });
  await app.open(shop.project, "variables");
  await app.button("Replace key").click();
  await app.submit("Save", { Hosts: "api.example.test" });
  await expect(page.getByText("Only to api.example.test")).toBeVisible();
  await app.open(request);
  await app.send("Blocked");
  expect(mock.received).toEqual([]);

  await app.open(shop.project, "variables");
  await app.button("Replace key").click();
  await app.submit("Save", { Hosts: mock.url });
  await app.open(request);
  await app.send();
  expect(mock.received).toMatchObject([{ headers: { "x-key": "fake-bound-secret" } }]);
});

test("a write under a protected environment asks first", async ({ app, page, shop, mock }) => {
  await app.open(shop.staging, "settings");
  await page.getByRole("checkbox", { name: "Protected" }).check();
  await app.save();
  await app.open(await shop.addRequest("Refund", { method: "POST" }));
  await expect(app.outlook()).toContainText(/Ready.*Protected/);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(app.dialog()).toContainText("Send under Staging?");
  await page.keyboard.press("Enter");
  await expect(app.dialog()).toBeHidden();

  await app.button("Send").click();
  await app.submit("Send");
  await expect(app.outcome()).toContainText("200 OK");
  expect(mock.received).toMatchObject([{ method: "POST" }]);
});

test("a run under a protected environment writes only with its box ticked", async ({ app, page, api, shop, mock }) => {
  await api.patch(`/environments/${shop.staging.id}`, { protected: true });
  await shop.addRequest("Refund", { method: "POST" });
  await app.open(shop.project);
  for (const allowed of [false, true]) {
    await app.treeAction("Shop", "Run");
    await page.getByRole("checkbox", { name: "Allow writes under Staging" }).setChecked(allowed);
    await app.submit("Run");
    await expect(app.outcome()).toHaveText(allowed ? "Passed" : "Failed");
    expect(mock.received).toHaveLength(allowed ? 1 : 0);
  }
});

test("an owner changes a role and removes a member, and ends their own other session", async ({
  app,
  page,
  api,
  shop,
}) => {
  await shop.addMember("viewer");
  await app.signIn(await shop.addMember("owner"));
  const members = () => api.list(`/workspaces/${shop.workspace.id}/members`);
  await app.open(shop.workspace, "members");
  await app.button("Change the role of Test viewer").click();
  await app.dialog().getByLabel("Role").selectOption("Runner");
  await app.submit("Save");
  expect(await members()).toContainEqual(expect.objectContaining({ name: "Test viewer", role: "runner" }));
  await app.button("Remove Test viewer").click();
  await app.submit("Remove");
  expect(await members()).toMatchObject([{ name: "Test owner" }]);

  // Accepting the invitation began the other one.
  await page.goto("/account");
  await app.button("End session").click();
  await expect(page.getByRole("table", { name: "Sessions" }).locator("tbody tr")).toHaveText([/This browser/]);
});
