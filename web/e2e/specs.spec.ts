import type { SpecChange } from "../src/api/types";
import { choicesOf, stillTaken, summaryOf } from "../src/specs/comparison";
import { inWords } from "../src/specs/fieldWords";
import { differencesBetween, type Review } from "../src/specs/review";
import type { Api, Thing } from "./support/api";
import type { App } from "./support/app";
import { file, petsSpec } from "./support/files";
import { checkScreenAtBothWidths } from "./support/screens";
import type { Shop } from "./support/shop";
import { expect, test } from "./support/test";

const FIRST = { listPets: "/pets", listVets: "/vets" };
const SECOND = { listPets: "/v2/pets", listOwners: "/owners" };

const listOf = (app: App, name: string) => app.dialog().getByRole("list", { name, exact: true });

async function importPets(api: Api, shop: Shop, serverUrl: string) {
  const { projectId } = await api.post(`/workspaces/${shop.workspace.id}/import`, petsSpec(serverUrl, FIRST));
  const requests = await api.list(`/projects/${projectId}/requests`);
  return {
    project: await api.get(`/projects/${projectId}`),
    listPets: requests.find(({ name }) => name === "listPets") as Thing,
  };
}

test.describe("on a slow network", () => {
  test.use({ latencyMs: 150 });

  test("an update shows its changes first, and keeps a colleague's edits", async ({
    app,
    page,
    api,
    shop,
    mock,
    colleague,
  }) => {
    const { project, listPets } = await importPets(api, shop, mock.url);
    await colleague.open(listPets);
    await colleague.tab("Docs");
    await colleague.describe("Ask Kim first");

    await app.open(project);
    await app.treeAction("Pets", "Update from a spec");
    await checkScreenAtBothWidths(page, "update");
    await app.chooseFile("Choose a file", file("pets.json", JSON.stringify(petsSpec(`${mock.url}/next`, SECOND))));
    await app.press("Compare");

    await expect(listOf(app, "Added")).toContainText(/listOwners.*GET .*\/owners/);
    await expect(listOf(app, "Changed")).toContainText(/listPets.*Now: .*\/pets.*The spec: .*\/v2\/pets/);
    await expect(listOf(app, "Deprecated")).toHaveText("listVets");
    await expect(listOf(app, "In conflict")).toContainText(`The spec: ${mock.url}/next`);
    await checkScreenAtBothWidths(page, "update-review");
    expect(await api.list(`/projects/${project.id}/requests`)).toHaveLength(2);

    await app.press("Back");
    await expect(app.dialog()).toContainText("pets.json");
    await app.press("Compare");
    await app.submit("Apply");
    await expect(app.treeItem("listOwners")).toBeVisible();
    await expect(app.treeItem("listVets")).toHaveAttribute("aria-description", /deprecated/);
    await expect(page.getByRole("link", { name: /Deprecated/ })).toHaveText(/listVets/);
    await checkScreenAtBothWidths(page, "overview-deprecated");

    await expect(colleague.field("URL")).toContainText("/v2/pets");
    await colleague.save();
    await colleague.send();
    expect(mock.received).toMatchObject([{ url: "/v2/pets" }]);
    expect(await api.get(`/requests/${listPets.id}`)).toMatchObject({ description: "Ask Kim first" });
  });
});

test("while an update is being applied, nothing can be chosen or cancelled", async ({ app, page, api, shop, mock }) => {
  const { project } = await importPets(api, shop, mock.url);
  await app.open(project);
  await app.treeAction("Pets", "Update from a spec");
  await app.chooseFile("Choose a file", file("pets.json", JSON.stringify(petsSpec(`${mock.url}/next`, SECOND))));
  await app.press("Compare");
  await expect(listOf(app, "In conflict")).toBeVisible();

  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(/\/sync\?/, (route) => released.then(() => route.continue()));
  await app.press("Apply");

  await expect(app.dialog().getByRole("checkbox")).toBeDisabled();
  await expect(app.dialog().getByRole("button", { name: "Close" })).toBeVisible();
  release();
  await expect(app.treeItem("listOwners")).toBeVisible();
});

test("a comparison that is out of date is shown anew, and the spec can win a conflict", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const { listPets } = await importPets(api, shop, mock.url);
  await app.open(listPets);
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("update from");
  await expect(page.getByRole("option")).toHaveText(["Update from a spec"]);
  await page.keyboard.press("Enter");
  await page.getByRole("radio", { name: "Text" }).click();
  await app.fill("Text of the spec", '{"openapi": oops');
  await app.press("Compare");
  await expect(app.dialog().getByRole("alert")).toContainText("line 1");
  await app.fill("Text of the spec", JSON.stringify(petsSpec(`${mock.url}/next`, SECOND)));
  await app.press("Compare");
  await expect(listOf(app, "Changed")).toContainText("listPets");

  await api.patch(`/requests/${listPets.id}`, { url: "{{baseUrl}}/mine" });
  await app.press("Apply");
  await expect(app.dialog().getByRole("alert")).toContainText("Nothing was applied");
  await expect(app.dialog().getByRole("alert")).toContainText("The project changed while you were reviewing");
  await expect(app.dialog().getByRole("alert").getByRole("listitem")).toHaveText([
    "listPets was under “Changed”, and is now under “In conflict”.",
  ]);
  await expect(listOf(app, "In conflict")).toContainText(/listPets.*\/mine.*\/v2\/pets/);
  await checkScreenAtBothWidths(page, "update-outdated");

  await page.getByRole("checkbox", { name: "Take the spec's for listPets" }).press("Space");
  await app.dialog().getByRole("button", { name: "Apply" }).press("Enter");
  await expect(app.dialog()).toBeHidden();
  await expect(app.outlook()).toContainText(`${mock.url}/v2/pets`);
});

test("the address of the last update is offered again, also to an import", async ({ app, page, api, shop, mock }) => {
  const { project } = await importPets(api, shop, mock.url);
  const url = `${mock.url}/openapi.json`;
  mock.reply("/openapi.json", "application/json", JSON.stringify(petsSpec(mock.url, SECOND)));
  await app.open(project);

  // Only the import tells the title of a spec at a new address.
  await app.treeAction("Acme", "Import");
  await page.getByRole("radio", { name: "A URL" }).click();
  await app.fill("URL of the document", url);
  await app.press("Import");
  await app.press("Update the older one instead");
  await app.submit("Apply");
  await expect(app.treeItem("Pets")).toHaveCount(1);
  expect(await api.list(`/projects/${project.id}/requests`)).toHaveLength(3);

  await app.treeAction("Pets", "Update from a spec");
  await expect(app.field("URL of the document")).toHaveValue(url);
  await app.press("Compare");
  await expect(app.dialog()).toContainText("nothing is new");
  await app.submit("Cancel");

  await app.treeAction("Acme", "Import");
  await page.getByRole("radio", { name: "A URL" }).click();
  await app.fill("URL of the document", url);
  await expect(app.button("Update it instead")).toBeVisible();
});

test("importing a spec with a project's name offers to update that project", async ({ app, page, api, shop, mock }) => {
  await importPets(api, shop, mock.url);
  await app.open(shop.workspace);
  await app.treeAction("Acme", "Import");
  await app.chooseFile("Choose files", file("pets.json", JSON.stringify(petsSpec(mock.url, SECOND))));
  await expect(app.dialog()).toContainText("Acme / Pets” came from this spec");
  await checkScreenAtBothWidths(page, "import-offer");

  await app.press("Update it instead");
  await expect(listOf(app, "Added")).toContainText("listOwners");
  await app.submit("Apply");
  expect(await api.list(`/workspaces/${shop.workspace.id}/projects`)).toHaveLength(2);
});

async function compareWith(app: App, spec: object) {
  await app.treeAction("Pets", "Update from a spec");
  await app.chooseFile("Choose a file", file("pets.json", JSON.stringify(spec)));
  await app.press("Compare");
}

test("a new row is shown in words", async ({ app, page, api, shop, mock }) => {
  const { project } = await importPets(api, shop, mock.url);
  const parameters = [
    {
      name: "page.size",
      in: "query",
      required: true,
      description: "Pets on a page",
      example: 20,
      schema: { type: "integer", maximum: 100 },
    },
    { name: "X-Region", in: "header", schema: { type: "string", enum: ["eu", "us"] } },
  ];
  const spec = petsSpec(mock.url, FIRST);
  spec.paths["/pets"].get.parameters = parameters;
  await app.open(project);
  await compareWith(app, spec);

  const changed = listOf(app, "Changed");
  await expect(changed.getByRole("term")).toHaveText(["New query parameter", "New header"]);
  await checkScreenAtBothWidths(page, "update-rows");
  await expect(changed).toContainText(/page.size = 20 \(.*required, integer, maximum 100\)\sPets on a page/);
  await expect(changed).toContainText(/X-Region.*switched off.*one of eu or us/);
});

test("conflicts that were declined can be taken later, one thing at a time", async ({ app, page, api, shop, mock }) => {
  const { project, listPets } = await importPets(api, shop, mock.url);
  await api.patch(`/requests/${listPets.id}`, { url: "{{baseUrl}}/mine" });
  const servers = [{ url: `${mock.url}/next` }, { url: `${mock.url}/sandbox`, description: "Sandbox" }];
  const spec = { ...petsSpec(mock.url, SECOND), servers };
  await app.open(project);
  await compareWith(app, spec);
  await expect(listOf(app, "In conflict")).toContainText("Sandbox");
  await expect(listOf(app, "Kept earlier")).toBeHidden();
  await app.submit("Apply");

  await compareWith(app, spec);
  await expect(listOf(app, "Kept earlier")).toContainText(/listPets.*\/mine.*\/v2\/pets/);
  await checkScreenAtBothWidths(page, "update-declined");
  await page.getByRole("checkbox", { name: "Take the spec's for listPets" }).check();
  await page.getByRole("checkbox", { name: "Take the spec's for Sandbox" }).check();
  await app.submit("Apply");
  expect(await api.get(`/requests/${listPets.id}`)).toMatchObject({ url: "{{baseUrl}}/v2/pets" });
  expect(await api.list(`/projects/${project.id}/environments`)).toContainEqual(
    expect.objectContaining({ name: "Sandbox" }),
  );

  await compareWith(app, spec);
  await expect(listOf(app, "Kept earlier")).toContainText(`The spec: ${mock.url}/next`);
  await expect(listOf(app, "Kept earlier")).not.toContainText(/listPets|Sandbox/);
});

function conflict(scopeId: string, incoming: string): SpecChange {
  const fields = [{ field: "url", current: "/mine", incoming }];
  return { requestId: scopeId, scopeId, kind: "request", name: scopeId, folders: [], fields };
}

function comparisonOf(conflicts: SpecChange[]): Review {
  return { added: [], changed: [], removed: [], conflicts, declined: [], warnings: [], digest: "" };
}

test("a choice for the spec does not outlive the conflict that was seen", () => {
  const seen = comparisonOf([conflict("same", "/a"), conflict("moved", "/b"), conflict("gone", "/c")]);
  const latest = comparisonOf([conflict("same", "/a"), conflict("moved", "/elsewhere")]);

  expect(stillTaken(["same", "moved", "gone"], seen, latest)).toEqual(["same"]);
});

test("a conflict that the spec wins counts as changed", () => {
  const comparison = comparisonOf([conflict("one", "/a"), conflict("two", "/b")]);

  expect(summaryOf(comparison)).toBe("2 in conflict");
  expect(summaryOf(comparison, ["one"])).toBe("1 changed and 1 in conflict");
});

test("taking every conflict names none of them", () => {
  const comparison = comparisonOf([conflict("one", "/a"), conflict("two", "/b")]);

  expect(choicesOf(comparison, ["one"])).toEqual({ take: ["one"] });
  expect(choicesOf(comparison, ["two", "one"])).toEqual({ force: true });
  expect(choicesOf(comparisonOf([]), [])).toEqual({ take: [] });
});

test("taking every new conflict leaves those that were declined", () => {
  const review = { ...comparisonOf([conflict("new", "/a")]), declined: [conflict("old", "/b")] };

  expect(choicesOf(review, ["new"])).toEqual({ take: ["new"] });
  expect(choicesOf(review, ["new", "old"])).toEqual({ force: true });
});

test("two reviews differ in what came, went or has other values", () => {
  const seen = comparisonOf([conflict("same", "/a"), conflict("moved", "/b"), conflict("gone", "/c")]);
  const latest = comparisonOf([conflict("same", "/a"), conflict("moved", "/elsewhere"), conflict("come", "/d")]);

  expect(differencesBetween(seen, seen)).toEqual([]);
  expect(differencesBetween(seen, latest)).toEqual([
    "moved has other values under “In conflict”.",
    "come is new under “In conflict”.",
    "gone is no longer under “In conflict”.",
  ]);
});

test("a removed row and a whole auth are put into words, and a value that is JSON stays as it is", () => {
  const row = { field: "headers.Accept (2)", current: '{"name": "Accept", "value": "text/csv"}', incoming: null };
  const auth = { field: "auth", current: null, incoming: '{"type": "bearer", "token": "{{token}}"}' };
  const value = { field: "query.filter.value", current: null, incoming: '{"name": "Rex"}' };

  expect(inWords(row)).toMatchObject({ field: "Removed header", current: "Accept = text/csv", incoming: null });
  expect(inWords(auth).incoming).toBe("Auth › Type: bearer\nAuth › Token: {{token}}");
  expect(inWords(value)).toEqual(value);
});
