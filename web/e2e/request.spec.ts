import { expect, test } from "./support/test";

test("each part of a request is edited, sent unsaved, and then saved", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Order");
  await app.open(request);
  await expect(app.outlook()).toContainText("Ready");
  await app.button("Method: GET").click();
  await page.getByRole("menuitemradio", { name: "PUT" }).click();
  await expect(page.getByRole("menu")).toBeHidden();
  await app.fill("URL", "{{baseUrl}}/orders/:id");
  await app.fill("Query parameter 1 name", "at");
  await app.fill("Query parameter 1 value", "09:00+05:30");
  await app.fill("Path parameter 1 value", "x/y");
  await app.tab("Headers");
  await app.fill("Header 1 name", "X-Stage");
  await app.fill("Header 1 value", "{{stage}}");
  await app.fill("Header 2 name", "X-Off");
  await page.getByRole("checkbox", { name: "Header 2 enabled" }).uncheck();
  await app.tab("Body");
  await page.getByRole("radio", { name: "JSON" }).click();
  await app.fill("JSON body", '{"id":9007199254740993,"p":1.10,"s":"{{stage}}"}');
  await app.button("Format").click();
  await app.tab("Settings");
  await app.fill("Timeout in milliseconds", "45000");

  await app.field("URL").press("ControlOrMeta+Enter");
  await expect(app.outcome()).toContainText("200 OK");
  expect(mock.received).toMatchObject([
    {
      method: "PUT",
      url: "/orders/x%2Fy?at=09%3A00%2B05%3A30",
      headers: { "x-stage": "staging" },
      body: '{\n  "id": 9007199254740993,\n  "p": 1.10,\n  "s": "staging"\n}',
    },
  ]);
  expect(mock.received[0]?.headers).not.toHaveProperty("x-off");
  expect(await api.get(`/requests/${request.id}`)).toEqual(request);

  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({
    method: "PUT",
    url: "{{baseUrl}}/orders/:id",
    settings: { timeoutMs: 45000 },
  });
});

test("a form body is sent encoded", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Form", { method: "POST" }), "body");
  await page.getByRole("radio", { name: "Form" }).click();
  await app.fill("Form field 1 name", "q");
  await app.fill("Form field 1 value", "a&b");
  await app.send();
  expect(mock.received).toMatchObject([{ body: "q=a%26b" }]);
});

test("editing a body keeps its CRLF line endings", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Lines", { method: "POST", body: { type: "text", text: "a\r\nb" } }));
  await app.field("Text body").press("ControlOrMeta+End");
  await page.keyboard.type("c");
  await app.send();
  expect(mock.received).toMatchObject([{ body: "a\r\nbc" }]);
});

test("unsaved edits survive a visit to another request, and a rename", async ({ app, api, shop }) => {
  const first = await shop.addRequest("First");
  await shop.addRequest("Second");
  await app.open(first);
  await app.fill("URL", "{{baseUrl}}/typed");
  await app.treeItem("Second").click();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/orders");
  await app.treeAction("First", "Rename");
  await app.submit("Rename", { Name: "Renamed" });
  await app.treeItem("Renamed").click();
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/typed");
  await app.save();
  expect(await api.get(`/requests/${first.id}`)).toMatchObject({ name: "Renamed", url: "{{baseUrl}}/typed" });
});

test("a stale save shows the conflict and keeps the draft", async ({ app, api, shop }) => {
  const request = await shop.addRequest("Order");
  await app.open(request);
  await app.fill("URL", "{{baseUrl}}/mine");
  await api.patch(`/requests/${request.id}`, { url: "{{baseUrl}}/theirs", method: "POST" });
  await app.button("Save").click();
  await expect(app.conflict("URL")).toContainText(/theirs.*mine/);
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/mine");
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ url: "{{baseUrl}}/theirs" });

  await app.button("Keep mine").click();
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ url: "{{baseUrl}}/mine", method: "POST" });
});

test("a refusal, or a server that is gone, keeps what was typed", async ({ app, page, shop, server }) => {
  await app.open(await shop.addRequest("Order"), "captures");
  await app.fill("Capture 1 name", "not a name");
  await app.button("Save").click();
  await expect(page.getByRole("alert")).toContainText("“Name” of capture 1 must start with a letter");

  await server.stop();
  await app.button("Save").click();
  await expect(page.getByRole("alert").first()).toContainText("did not answer");
  await expect(app.field("Capture 1 name")).toHaveValue("not a name");
});

test("auth says where it is inherited from, and a typed credential becomes a secret", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const folder = await shop.addFolder("Admin");
  await shop.addRequest("Order", { folderId: folder.id });
  await app.open(folder, "auth");
  await page.getByLabel("Auth type").selectOption("Bearer token");
  await app.fill("Token", "fake-typed-token");
  await app.save();
  await expect(app.field("Token").locator("[data-state=secret]")).toBeVisible();
  expect(await api.variables(folder)).toMatchObject([{ secret: true }]);

  await app.treeItem("Admin").click();
  await app.treeItem("Order").click();
  await expect(app.heading()).toHaveText("Order");
  await app.tab("Auth");
  await expect(app.region("Request")).toContainText("Bearer token, inherited from Admin.");
  await expect(app.region("What will be sent")).toContainText("Bearer ********");
  await app.send();
  expect(mock.received).toMatchObject([{ headers: { authorization: "Bearer fake-typed-token" } }]);
});
