import { expect, test } from "./support/test";

test("a library takes tagged values, and says why each one wins or loses", async ({ app, page, api, shop }) => {
  const base = await shop.addLibrary("Base");
  await api.define(base, "Host", "tenant.example.test", { tags: ["Tenant/Blue"] });
  await app.open(shop.workspace, "libraries");
  await app.button("Use the five-group preset").click();
  await app.save();
  await app.button("New library").click();
  await app.submit("Create", { Name: "Regions" });

  await app.fill("Name of the new variable", "Host");
  await page.getByLabel("Tags of the new variable").fill("EU");
  await app.fill("Value of the new variable", "eu.example.test");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Group/Tag");
  await app.button("Remove EU").click();
  await page.keyboard.type("Region/EU");
  await app.heading().click();
  await expect(app.field("Value of Host (Region/EU)")).toHaveText("eu.example.test");

  await app.fill("Name of the new variable", "Url");
  await app.fill("Value of the new variable", "https://@[host]/${{ vars.Host }}/@[Absent] ");
  await page.keyboard.press("Enter");
  await expect(app.field("Value of Url")).toBeVisible();
  await expect(app.name("Host")).toHaveText(["@[host]", "${{ vars.Host }}"]);
  await expect(app.name("Host").first()).toHaveAttribute("data-state", "tagged");
  await expect(app.name("@[Absent]")).toHaveAttribute("data-state", "text");

  await app.tab("Settings");
  await page.getByLabel("Parent").selectOption("Base");
  await app.save();
  await app.tab("Resolved values");
  const host = app.region("Winners").getByRole("button", { name: /^Host/ });
  await expect(host).toContainText("Needs other tags");
  await app.button("Region/EU").click();
  await expect(host).toContainText("eu.example.test");
  await app.button("Tenant/Blue").click();
  await expect(host).toContainText("tenant.example.test");
  await host.click();
  await expect(page.getByRole("list", { name: "Definitions, strongest first" }).getByRole("listitem")).toHaveText([
    /Base · library.*Wins.*weight 8/,
    /Regions · library.*Its tags weigh less/,
  ]);

  await app.open(base);
  await app.button("Actions for this library").click();
  await app.choose("Delete");
  await app.dialog().getByRole("button", { name: "Delete" }).click();
  await expect(app.dialog()).toContainText("parent of Regions");
});

test("a send takes the tags of its environment, more tags, and a release", async ({ app, page, api, shop, mock }) => {
  const library = await shop.addLibrary("Regions");
  const eu = await api.define(library, "shard", "eu", { tags: ["Region/EU"] });
  await api.define(library, "shard", "eu-blue", { tags: ["Region/EU", "Tenant/Blue"] });
  const request = await shop.addRequest("Shard", { url: "{{baseUrl}}/{{shard}}/{{$release.build}}" });
  await app.open(shop.staging, "settings");
  await app.fill("Tags", "Region/EU");
  await page.keyboard.press("Enter");
  await app.save();
  await app.open(shop.project, "values");
  await app.button("Link libraries").click();
  await app.dialog().getByLabel("Regions").check();
  await app.submit("Save");

  await app.feature("Releases");
  await app.button("New release").click();
  await app.submit("Freeze", { Version: "1.0", Data: '{"build": "b7"}' });
  await api.patch(`/variables/${eu.id}`, { value: "eu-moved" });
  await page.getByRole("link", { name: "See values" }).click();
  await page.getByRole("combobox", { name: "Project environment" }).selectOption("Staging");
  const shard = app.region("Winners").getByRole("button", { name: /^shard/ });
  await expect(shard.locator("code").last()).toHaveText("eu");
  await page.getByRole("combobox", { name: "Release" }).selectOption("None: live values");
  await expect(shard).toContainText("eu-moved");

  await app.open(request);
  await expect(app.name("$release.build")).toHaveAttribute("data-state", "unresolved");
  await app.chooseTagsAndRelease();
  await app.dialog().getByLabel("Release").selectOption("1.0");
  await app.submit("Use");
  await expect(app.name("$release.build")).toHaveAttribute("data-state", "release");
  await app.name("shard").hover();
  await expect(app.card("shard")).toContainText(/Frozen.*Wins.*not asked for/);
  await page.keyboard.press("Escape");
  await app.send();
  await expect(app.sendOptions()).toHaveText("1.0");
  await app.chooseTagsAndRelease();
  await app.button("Tenant/Blue").click();
  await app.submit("Use");
  await app.send();
  expect(mock.received.map(({ url }) => url)).toEqual(["/eu/b7", "/eu-blue/b7"]);
});

test("an external secret comes from the connected store, and never reaches the page", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  mock.reply(
    "/v1/kv/data/app",
    "application/json",
    '{"data": {"data": {"password": "fake-from-vault"}, "metadata": {"version": 1}}}',
  );
  await api.define(shop.project, "password", "placeholder");
  const request = await shop.addRequest("Log in", { headers: [{ name: "X-Password", value: "{{password}}" }] });
  await app.open(shop.project, "variables");
  await app.button("Actions for password").click();
  await app.choose("Edit details");
  await app.dialog().getByRole("checkbox", { name: "External" }).check();
  await app.submit("Save", { Reference: "vault://kv/data/app#password" });
  await expect(page.getByRole("table", { name: "Variables" })).toContainText("vault://kv/data/app#password");
  await expect(app.button("Reveal password")).toBeHidden();
  await app.open(request);
  await app.send("Blocked");

  await app.open(shop.workspace, "stores");
  await app.button("Connect Vault").click();
  await app.submit("Connect", { URL: mock.url, Token: "fake-vault-token" });
  await app.button("Replace Vault").click();
  await expect(app.field("URL")).toHaveValue(mock.url);
  await expect(app.field("Token")).toHaveValue("");
  await app.open(request);
  await app.send();
  await expect(app.field("Response body")).toContainText('"x-password": "********"');
  expect(mock.received).toMatchObject([
    { headers: { "x-vault-token": "fake-vault-token" } },
    { headers: { "x-password": "fake-from-vault" } },
  ]);
});
