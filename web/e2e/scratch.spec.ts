import { checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

test("a scratch request is sent with what its folder has, outlasts a reload, and is private until saved", async ({
  app,
  page,
  api,
  shop,
  mock,
  colleague,
}) => {
  const folder = await shop.addFolder("Orders", { auth: { type: "bearer", token: "fake-folder-token" } });
  await app.open(await shop.addRequest("List", { folderId: folder.id }));
  await app.button("New scratch request").click();
  await expect(app.heading()).toHaveText("Scratch request");
  await expect(app.field("URL")).toBeFocused();

  await page.keyboard.insertText("{{baseUrl}}/tried/{{stage}}");
  await app.send();
  expect(mock.received.at(-1)).toMatchObject({
    url: "/tried/staging",
    headers: { authorization: "Bearer fake-folder-token" },
  });
  await checkScreenAtBothWidths(page, "scratch");

  const history = await colleague.page.request.get(`/api/v1/projects/${shop.project.id}/executions`);
  expect(await history.json()).toMatchObject({ items: [] });
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toHaveLength(1);

  await page.goto("/");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/tried/{{stage}}");
  await app.tab("Response");
  await expect(app.outcome()).toContainText("200 OK");

  await app.button("Save").click();
  await expect(app.dialog().getByLabel("Folder")).toHaveValue(folder.id);
  await checkScreenAtBothWidths(page, "scratch-save");
  await app.submit("Save", { Name: "Tried" });
  await expect(app.heading()).toHaveText("Tried");
  await expect(app.outcome()).toContainText("200 OK");
  await expect(page.getByRole("toolbar", { name: "Tabs" }).getByRole("link")).toHaveText([/List/, /Tried/]);
  await expect(page.getByRole("button", { name: /^Drafts/ })).toBeHidden();
  expect((await api.list(`/projects/${shop.project.id}/requests`))[1]).toMatchObject({
    url: "{{baseUrl}}/tried/{{stage}}",
    folderId: folder.id,
    projectEnvironmentId: shop.staging.id,
  });
});

test("a credential pasted into a scratch request is sent, and is stored only as a secret", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  await app.open(shop.project);
  await page.keyboard.press("Alt+n");
  await app.paste("URL", `curl ${mock.url}/pasted -H 'X-Api-Key: fake-pasted-key'`);
  await expect(app.field("URL")).toHaveText(`${mock.url}/pasted`);
  await expect(page.getByText("History shows its sends to you and the workspace's owners")).toBeVisible();
  const warnings = page.getByRole("group", { name: "Warnings" });
  await expect(warnings).toContainText("history, where you and the workspace's owners can read it");
  await expect(warnings).not.toContainText("Every member");
  await app.send();
  expect(mock.received.at(-1)?.headers["x-api-key"]).toBe("fake-pasted-key");
  await expect.poll(() => app.storage()).toContain("TYPE_AGAIN");
  expect(await app.storage()).not.toContain("fake-pasted-key");

  await page.keyboard.press("ControlOrMeta+s");
  await app.submit("Save", { Name: "Pasted" });
  const [saved] = await api.list(`/projects/${shop.project.id}/requests`);
  expect(JSON.stringify(await api.list(`/scopes/${saved?.id}/versions`))).not.toContain("fake-pasted-key");
  await app.send();
  expect(mock.received.map(({ headers }) => headers["x-api-key"])).toEqual(["fake-pasted-key", "fake-pasted-key"]);
});

test("a new request is saved with the environments that its dialog shows", async ({ app, page, api, shop }) => {
  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  await app.open(await shop.addRequest("List"));
  await app.pickEnvironment("Production");
  const environment = app.dialog().getByLabel("Project environment");

  await app.treeAction("Shop", "New request");
  await expect(app.dialog()).toContainText("will open under Production for your whole team");
  await checkScreenAtBothWidths(page, "new-request-protected");
  await environment.selectOption("Staging");
  await app.submit("Create", { Name: "Named" });

  await app.button("New scratch request").click();
  await expect(app.heading()).toHaveText("Scratch request");
  await app.button("Method: GET").click();
  await page.getByRole("menuitemradio", { name: "POST" }).click();
  await expect(app.outlook()).toContainText(/No URL yet.*Protected/);
  await app.button("Send").click();
  await expect(page.getByText(/^Nothing was sent\..*URL/).first()).toBeVisible();
  await expect(app.dialog()).toBeHidden();

  await app.pickEnvironment("None");
  await app.fill("URL", "{{baseUrl}}/three");
  await app.button("Save").click();
  await expect(environment).toHaveValue("");
  await app.submit("Save", { Name: "Three" });
  expect((await api.list(`/projects/${shop.project.id}/requests`)).slice(1)).toMatchObject([
    { name: "Named", projectEnvironmentId: shop.staging.id },
    { name: "Three", projectEnvironmentId: null },
  ]);
});

test("a scratch request is discarded only when asked, and outlasts its folder", async ({ app, page, api, shop }) => {
  const folder = await shop.addFolder("Doomed");
  await app.open(folder);
  await app.treeAction("Doomed", "New scratch request");
  await app.fill("URL", "{{baseUrl}}/unwanted");
  await page.keyboard.press("Alt+w");
  await app.submit("Discard");
  await expect(app.heading()).toHaveText("Doomed");
  await expect.poll(() => app.storage()).not.toContain("unwanted");

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: "New scratch request" }).click();
  await app.fill("URL", "{{baseUrl}}/wanted");
  await api.call("DELETE", `/folders/${folder.id}`);
  await expect(page.getByText("Its folder was deleted")).toBeVisible();
  await app.button("Save").click();
  await app.submit("Save", { Name: "Rescued" });
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toMatchObject([{ url: "{{baseUrl}}/wanted" }]);
});

test("a scratch request can be a WebSocket, which ends with its tab", async ({ app, page, shop, mock }) => {
  await app.open(shop.project);
  await app.button("New scratch request").click();
  await app.fill("URL", mock.webSocketUrl);
  await app.button("Connect").click();
  await expect(app.button("Disconnect")).toBeVisible();
  await expect.poll(() => mock.peers).toHaveLength(1);

  await page.keyboard.press("Alt+w");
  await app.submit("Discard");
  await expect.poll(() => mock.peers.map(({ socket }) => socket.readyState === socket.CLOSED)).toEqual([true]);
});

test("Run and Export warn of edits to what is saved, and not of a scratch request", async ({ app, page, shop }) => {
  await app.open(await shop.addRequest("List"));
  await app.button("New scratch request").click();
  await expect(app.heading()).toHaveText("Scratch request");

  for (const action of ["Run", "Export"]) {
    await app.treeAction("Shop", action);
    await expect(app.dialog().getByRole("heading").first()).toContainText(action);
    await expect(app.dialog()).not.toContainText("unsaved edits");
    await page.keyboard.press("Escape");
  }

  await app.treeItem("List").click();
  await expect(app.heading()).toHaveText("List");
  await app.fill("URL", "{{baseUrl}}/edited");

  for (const action of ["Run", "Export"]) {
    await app.treeAction("Shop", action);
    await expect(app.dialog()).toContainText("unsaved edits");
    await page.keyboard.press("Escape");
  }
});

test("in a low window, the Save dialog keeps its buttons and its error in sight", async ({ app, page, shop }) => {
  await app.open(shop.project);
  await app.button("New scratch request").click();
  await app.fill("URL", "{{baseUrl}}/wanted");
  await app.button("Save").click();
  await page.setViewportSize({ width: 844, height: 300 });
  await app.field("Name").fill("Wanted");
  await expect(app.dialog().getByRole("button", { name: "Save" })).toBeInViewport({ ratio: 1 });

  await page.route("**/requests", (route) => route.abort());
  await page.keyboard.press("Enter");
  await expect(app.dialog().getByRole("alert")).toBeInViewport();
});
