import { buffer } from "node:stream/consumers";
import { file, petsCollection } from "./support/files";
import { checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

test("a collection is imported from the first page, with its warnings, and sends", async ({ app, page, api, mock }) => {
  await page.goto("/");
  await app.button("Import").click();
  await app.chooseFile("Choose files", file("broken.json", '{\n  "info": {\n    "name": oops\n', "application/json"));
  await app.fill("Workspace name", "Acme");
  await app.press("Import");
  await expect(app.dialog().getByRole("alert")).toContainText(/line 3/i);
  expect(await api.list("/workspaces")).toEqual([]);

  await app.press("Remove broken.json");
  await app.chooseFile("Choose files", petsCollection(mock.url));
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 2 requests");
  await expect(page.getByRole("list", { name: "Not carried over" })).toContainText("<b>Old</b> login");
  await expect(page.getByRole("list", { name: "Renamed" })).toContainText("base url");
  await expect(page.getByRole("list", { name: "Made secret" })).toContainText("apiToken");
  await app.press("Copy");
  await expect.poll(app.clipboard).toMatch(/apiToken/);

  await app.press("Import another");
  await app.chooseFile("Choose files", file(".env", "PIN=0042\r\n"));
  await app.fill("Name", "Local");
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 1 environment");
  await app.submit("Done");
  await expect(app.heading()).toHaveText("Local");
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" })).toHaveText("AcmePets");
  await expect(page.getByRole("table", { name: "Variables" })).toContainText("0042");

  await app.treeItem("List pets").click();
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/pets", headers: { authorization: "Bearer fake-imported-token" } }]);
});

test("a file that is dropped on an editor is offered for import, not typed in", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Orders"));
  const drop = await app.dragOver(app.field("URL"), file("pets.http", `GET ${mock.url}/pets\n`));
  await expect(page.getByText("Drop it to import it")).toBeVisible();
  await drop();
  await expect(app.dialog()).toContainText("pets.http");
  await expect(page.getByText("Drop it to import it")).toBeHidden();
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();

  const dropAnother = await app.dragOver(app.dialog(), petsCollection(mock.url));
  await dropAnother();
  await expect(app.dialog()).toContainText("pets.postman_collection.json");
  await app.press("Remove pets.http");
  await app.fill("Name", "Animals");
  await app.press("Import");
  await app.submit("Done");
  await expect(app.heading()).toHaveText("Animals");
  await expect(app.treeItem("List pets")).toBeVisible();
});

test("a cURL command is imported into an empty project", async ({ app, page, api, shop, mock }) => {
  await app.open(shop.project);
  await app.button("Import").click();
  await page.getByRole("radio", { name: "cURL or text" }).click();
  await app.fill("Text to import", `curl -X DELETE \\\n  ${mock.url}/orders/7`);
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 1 request");
  await app.submit("Done");
  await expect(page.getByRole("tabpanel")).toContainText("/orders/7");
  expect(await api.list(`/projects/${shop.project.id}/requests`)).toMatchObject([{ method: "DELETE" }]);
});

test("a cURL command pasted as the URL becomes unsaved edits", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Orders", { assertions: [{ from: "status", op: "eq", value: 200 }] });
  await app.open(request);
  await app.paste("URL", "curl 'https://unclosed.example.test");
  await expect(page.locator(".toast")).toContainText(/quote/i);
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/orders");
  await app.paste("URL", "{{baseUrl}}/curl");
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/curl");

  await app.paste("URL", `curl ${mock.url}/files -F report=@report.pdf`);
  await expect(app.region("Warnings")).toContainText(/file/i);
  await app.submit("Done");
  await app.paste(
    "URL",
    `$ curl '${mock.url}/notes' \\\n  -H 'X-Trace: 7' -H 'Authorization: Bearer fake-pasted-token' \\\n  --data-raw $'it\\'s'`,
  );
  await expect(app.field("URL")).toHaveText(`${mock.url}/notes`);
  await app.send("1 test passed");
  expect(mock.received).toMatchObject([{ method: "POST", url: "/notes", headers: { "x-trace": "7" }, body: "it's" }]);
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ url: "{{baseUrl}}/orders" });
  await app.save();
  const saved = await api.get(`/requests/${request.id}`);
  expect(saved).toMatchObject({ name: "Orders", method: "POST", settings: { useCookies: true } });
  expect(JSON.stringify(saved)).not.toContain("fake-pasted-token");
  expect(await api.variables(request)).toMatchObject([{ secret: true }]);
});

test("a request is copied as cURL with its edits and the switched environment", async ({ app, api, shop, mock }) => {
  await api.define(shop.project, "apiKey", "fake-copied-secret", { secret: true });
  await app.open(await shop.addRequest("Orders", { headers: [{ name: "X-Key", value: "{{apiKey}}" }] }));
  await app.pickEnvironment("Production");
  await app.fill("URL", "{{baseUrl}}/{{stage}}/edited");
  await app.treeItem("Shop").click();
  await app.treeAction("Orders", "Copy as cURL or code");
  await expect(app.dialog()).toContainText("Production, with your unsaved edits");
  await app.press("Copy");
  await expect.poll(app.clipboard).toContain(`${mock.url}/production/edited`);
  const command = await app.clipboard();
  expect(command).toMatch(/^curl .*X-Key: .*apiKey/s);
  expect(command).not.toContain("fake-copied-secret");
});

test("a viewer exports a project, and its hushpost file imports back", async ({ app, page, shop }) => {
  const request = await shop.addRequest("Orders");
  await app.signIn(await shop.addMember("viewer"));
  await app.open(request);
  await app.button("Copy as cURL or code").click();
  await expect(app.field("Command")).toHaveValue(/^curl .*\/orders/s);
  await app.submit("Done");
  await app.treeItem("Shop").click({ button: "right" });
  await expect(page.getByRole("menuitem")).toHaveText(["Export", "Copy link"]);
  await app.choose("Export");
  async function download(format: string) {
    const started = page.waitForEvent("download");
    await page.getByRole("link", { name: `Download for ${format}` }).click();
    const got = await started;
    return file(got.suggestedFilename(), (await buffer(await got.createReadStream())).toString());
  }
  const postman = await download("Postman 2.1");
  expect(JSON.parse(postman.buffer.toString())).toMatchObject({ info: { name: "Shop" }, item: [{ name: "Orders" }] });
  const own = await download("hushpost");
  expect(own.name).toMatch(/^shop/i);

  await app.signIn(await shop.addMember("editor"));
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");
  await app.chooseFile("Choose files", own);
  await app.fill("Name", "Shop again");
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 1 request and 2 environments");
});

test("an export first names the workspace's variables that its file would lack", async ({ app, page, api, shop }) => {
  await api.define(shop.workspace, "region", "eu");
  await api.define(shop.workspace, "tenant", "acme");
  await shop.addRequest("Orders", { url: "{{baseUrl}}/{{region}}/{{tenant}}" });
  await app.open(shop.project);

  await app.treeAction("Shop", "Export");

  await expect(app.dialog().getByRole("alert")).toContainText(/region.*tenant/);
  await expect(app.dialog().getByRole("alert")).not.toContainText("%");
  await expect(app.dialog()).toContainText("hushpost pull");
  await checkScreenAtBothWidths(page, "export-warnings");
});

test("a cookie and an unsaved token are copied as cURL without a mask", async ({ app, page, shop }) => {
  await app.open(await shop.addRequest("Orders", { headers: [{ name: "Cookie", value: "lang=en" }] }), "auth");
  await page.getByRole("combobox", { name: "Auth type" }).selectOption("Bearer token");
  await app.fill("Token", "fake-unsaved-token");

  await app.button("Copy as cURL or code").click();

  await expect(app.field("Command")).toHaveValue(/Authorization: Bearer /i);
  await expect(app.field("Command")).not.toHaveValue(/\*\*\*/);
});
