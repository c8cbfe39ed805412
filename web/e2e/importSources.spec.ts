import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Api, Thing } from "./support/api";
import type { App } from "./support/app";
import { file, petsCollection, petsSpec, postmanEnvironment, writeFolder } from "./support/files";
import { checkScreenAtBothWidths } from "./support/screens";
import { ADMIN_TOKEN, binary } from "./support/server";
import { expect, test } from "./support/test";

const chosenDestination = (app: App) => app.page.getByRole("combobox", { name: "Into" }).locator("option:checked");

async function projectNamed(api: Api, workspace: Thing, name: string) {
  const projects = await api.list(`/workspaces/${workspace.id}/projects`);
  return projects.find((project) => project.name === name) as Thing;
}

test("a collection and its environments are imported at once, past a broken file", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");
  await checkScreenAtBothWidths(page, "import-empty");
  await app.chooseFile("Choose files", [
    postmanEnvironment("Local", { region: "eu" }),
    file("broken.json", '{\n  "item": oops'),
    petsCollection(mock.url),
  ]);
  await expect(page.getByRole("combobox", { name: "Environments go to" })).toBeVisible();
  await checkScreenAtBothWidths(page, "import-several");
  await app.press("Import");

  await expect(app.dialog()).toContainText("Imported 2 requests and 1 environment");
  await expect(app.dialog().getByRole("alert")).toContainText(/broken.json was not imported.*line 2/);
  await checkScreenAtBothWidths(page, "import-report");
  const pets = await projectNamed(api, shop.workspace, "Pets");
  expect(await api.list(`/projects/${pets.id}/environments`)).toMatchObject([{ name: "Local" }]);
  expect(await api.list(`/workspaces/${shop.workspace.id}/environments`)).toEqual([]);
});

test("an environment starts at the open project, or at the one just imported", async ({ app, shop, mock }) => {
  const local = postmanEnvironment("Local", { region: "eu" });
  await app.open(await shop.addRequest("Orders"));
  await app.button("Import a collection").click();
  await app.chooseFile("Choose files", local);
  await expect(chosenDestination(app)).toHaveText("Acme / Shop");

  await app.press(`Remove ${local.name}`);
  await app.chooseFile("Choose files", petsCollection(mock.url));
  await expect(chosenDestination(app)).toHaveText("Acme");
  await app.press("Import");
  await app.submit("Done");

  await app.treeItem("Acme").click();
  await app.treeAction("Acme", "Import");
  await app.chooseFile("Choose files", local);
  await expect(chosenDestination(app)).toHaveText("Acme / Pets");
  await app.submit("Cancel");

  await app.section("Variables", "Environments");
  await app.button("Import").click();
  await app.chooseFile("Choose files", local);
  await expect(app.dialog()).toContainText(local.name);
  await expect(chosenDestination(app)).toHaveText("Acme");
});

test("a dropped Bruno folder is imported, and only its own files are sent", async ({ app, page, shop, mock }) => {
  // A browser lists a folder a hundred entries at a time.
  const request = (name: string) =>
    `meta {\n  name: ${name}\n  type: http\n}\n\nget {\n  url: ${mock.url}/${name}\n}\n`;
  const many = Array.from({ length: 110 }, (_, index) => [`many/r${index}.bru`, request(`r${index}`)]);
  const folder = await writeFolder(test.info().outputPath("zoo"), {
    ...Object.fromEntries(many),
    "bruno.json": '{"version": "1", "name": "Zoo", "type": "collection"}',
    "ping.bru": request("ping"),
    "node_modules/other/stray.bru": request("stray"),
    ".env.local": "TOKEN=fake-local-token",
  });
  await app.open(shop.workspace);

  await app.dropFolder(folder);
  await expect(page.getByRole("list", { name: "Chosen files" })).toHaveText("zoo112 files");
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 111 requests");
  await app.submit("Done");
  await expect(app.heading()).toHaveText("Zoo");
});

test("a Bruno folder's first send has its one environment, and secrets from its .env", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const folder = await writeFolder(test.info().outputPath("zoo"), {
    "bruno.json": '{"version": "1", "name": "Zoo", "type": "collection"}',
    "ping.bru":
      "meta {\n  name: ping\n  type: http\n}\n\nget {\n  url: {{host}}/ping\n}\n\nheaders {\n  X-Pin: {{process.env.PIN}}\n}\n",
    "environments/Local.bru": `vars {\n  host: ${mock.url}\n}\n`,
    ".env": "PIN=fake-local-pin\nUNUSED=fake-unused",
  });
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");
  await app.chooseFile("Choose a folder", folder);
  await expect(app.dialog()).toContainText("The values that the collection uses become secrets");
  await checkScreenAtBothWidths(page, "import-dotenv");
  await app.press("Import");
  await expect(app.dialog()).toContainText("Your sends now use “Local”");
  await checkScreenAtBothWidths(page, "import-selected");
  await app.submit("Done");

  await app.treeItem("ping").click();
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/ping", headers: { "x-pin": "fake-local-pin" } }]);

  const zoo = await projectNamed(api, shop.workspace, "Zoo");
  expect(await api.list(`/scopes/${zoo.id}/variables`)).toMatchObject([{ name: "process.env.PIN", secret: true }]);
});

const selections = [
  { brought: ["Local"], into: "The new project", picker: "Environment: Local, switched for you" },
  { brought: ["Local"], into: "The whole workspace", picker: "Environment: Local, switched for you" },
  { brought: ["Local", "Test"], into: "The new project", picker: "Environment: No environment" },
];

for (const { brought, into, picker } of selections) {
  test(`a collection with ${brought.join(" and ")} for “${into}” starts at “${picker}”`, async ({
    app,
    page,
    shop,
    mock,
  }) => {
    const environments = brought.map((name) => postmanEnvironment(name, { region: "eu" }));
    await app.open(shop.workspace);
    await app.treeAction("Acme", "Import");
    await app.chooseFile("Choose files", [petsCollection(mock.url), ...environments]);
    await page.getByRole("combobox", { name: "Environments go to" }).selectOption({ label: into });
    await app.press("Import");
    await app.submit("Done");

    await app.treeItem("List pets").click();
    await expect(page.getByRole("button", { name: picker, exact: true })).toBeVisible();
  });
}

test("a protected environment is not selected, though it is the only one", async ({ app, page, api, shop }) => {
  const vault = await api.post(`/workspaces/${shop.workspace.id}/projects`, { name: "Vault" });
  await api.post(`/projects/${vault.id}/environments`, { name: "Live", protected: true });
  await api.post(`/projects/${vault.id}/requests`, { name: "Wipe", url: "{{host}}/wipe" });
  const exported = await api.get(`/projects/${vault.id}/export?format=hushpost`);
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");
  await app.chooseFile("Choose files", file("vault.json", JSON.stringify(exported)));
  await app.fill("Name", "Vault again");
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 1 request and 1 environment");
  await app.submit("Done");

  await page.getByRole("main").getByRole("link", { name: /Wipe/ }).click();
  await expect(page.getByRole("button", { name: "Environment: No environment", exact: true })).toBeVisible();
});

test("an import does not take the place of an environment that a project's requests select", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const own = await api.post(`/projects/${shop.project.id}/environments`, { name: "Own" });
  await app.open(await shop.addRequest("Orders", { projectEnvironmentId: own.id }));
  await app.treeAction("Shop", "Import");
  await app.chooseFile("Choose files", [petsCollection(mock.url), postmanEnvironment("Local", { region: "eu" })]);
  await app.press("Import");
  await app.submit("Done");

  await app.treeItem("Orders").click();
  await expect(page.getByRole("button", { name: "Environment: Own", exact: true })).toBeVisible();
});

test("a folder that hushpost pulled is chosen and imported", async ({ app, server, shop }) => {
  await shop.addRequest("Orders");
  const folder = test.info().outputPath("shop");
  const env = { HUSHPOST_URL: server.url, HUSHPOST_TOKEN: ADMIN_TOKEN };
  await promisify(execFile)(binary, ["pull", "Acme/Shop", folder], { env });
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");

  await app.chooseFile("Choose a folder", await writeFolder(test.info().outputPath("notes"), { "a.txt": "a" }));
  await expect(app.dialog().getByRole("alert")).toContainText("notes: It holds no .bru or YAML file");
  await app.chooseFile("Choose a folder", folder);
  await app.fill("Name", "Shop again");
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 1 request and 2 environments");
});

test("a pasted address is fetched as a spec, unless it is meant as a request", async ({ app, page, shop, mock }) => {
  const spec = petsSpec(mock.url, { listPets: "/pets", listToys: "/toys" });
  mock.reply("/openapi.json", "application/json", JSON.stringify(spec));
  mock.on("/gone.json", (response) => response.writeHead(404).end());
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");

  await page.evaluate((url) => navigator.clipboard.writeText(url), `${mock.url}/gone.json`);
  await page.keyboard.press("ControlOrMeta+v");
  await expect(app.field("URL of the document")).toHaveValue(`${mock.url}/gone.json`);
  await app.press("Import");
  await expect(app.dialog().getByRole("alert")).toContainText("404");
  await checkScreenAtBothWidths(page, "import-url");

  await page.getByRole("radio", { name: "cURL or text" }).click();
  await app.fill("Text to import", `${mock.url}/openapi.json\n`);
  const fetches = page.getByRole("checkbox", { name: /^Fetch the spec/ });
  await expect(fetches).toBeChecked();
  await checkScreenAtBothWidths(page, "import-address");
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 2 requests");

  await app.press("Import another");
  await page.getByRole("radio", { name: "cURL or text" }).click();
  await app.fill("Text to import", `${mock.url}/orders/7`);
  await fetches.uncheck();
  await app.press("Import");
  await expect(app.dialog()).toContainText("Imported 1 request");
  expect(mock.received.map(({ url }) => url)).toEqual(["/gone.json", "/openapi.json"]);
});
