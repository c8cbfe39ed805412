import { file } from "./support/files";
import { checkScreen, checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

test("a file reaches its part although the parts are edited during the upload", async ({ app, page, api, shop }) => {
  const fields = ["first", "report", "last"].map((name) => ({ name, value: "text" }));
  const request = await shop.addRequest("Report", { method: "POST", body: { type: "multipart", fields } });

  let finishUpload = () => {};
  const uploadMayFinish = new Promise<void>((resolve) => (finishUpload = resolve));
  await page.route(/\/uploads\?/, async (route) => {
    await uploadMayFinish;
    await route.continue();
  });

  await app.open(request);
  await app.chooseFile("Choose a file as part 2 value", file("report.txt", "twelve bytes"));
  await app.button("Remove part 1").click();
  await app.tab("Params");
  await app.tab("Body");
  await app.fill("Part 2 value", "edited");
  finishUpload();
  await expect(page.getByRole("table", { name: "Parts" })).toContainText("report.txt");
  await app.save();

  const [upload] = await api.list(`/projects/${shop.project.id}/uploads`);
  const saved = await api.get(`/requests/${request.id}`);
  expect(saved.body).toMatchObject({
    fields: [
      { name: "report", fileId: upload?.id },
      { name: "last", value: "edited" },
    ],
  });
  expect(saved.body).not.toHaveProperty("fields.1.fileId");
});

test("a secret output and a secret's hosts outlast a dialog that ends where it began", async ({ app, api, shop }) => {
  const outputs = `/projects/${shop.project.id}/outputs`;
  const output = await api.post(outputs, { name: "token", value: "fake-output-token", secret: true });
  const binding = { hosts: ["api.example.test"], anywhere: true };
  const secret = await api.define(shop.project, "key", "fake-bound-key", { secret: true, ...binding });

  await app.open(shop.project, "outputs");
  await app.button("Replace token").click();
  await app.submit("Set");
  expect(await api.list(outputs)).toMatchObject([{ empty: false, updatedAt: output.updatedAt }]);

  await app.tab("Variables");
  await app.button("Replace key").click();
  await app.dialog().getByRole("checkbox", { name: "Secret" }).uncheck();
  await app.dialog().getByRole("checkbox", { name: "Secret" }).check();
  await app.submit("Save", { Description: "For orders" });
  expect(await api.get(`/variables/${secret.id}`)).toMatchObject({
    description: "For orders",
    empty: false,
    ...binding,
  });
});

test("an override's name, a weight and a release's data are taken as typed, or refused", async ({
  app,
  page,
  api,
  shop,
}) => {
  await shop.addLibrary("Regions");
  await app.open(await shop.addRequest("Orders"));
  await app.button("Add override").click();
  await app.fill("Name", "k ");
  await expect(app.dialog().getByRole("alert")).toContainText("A name starts with a letter");
  await expect(app.dialog().getByRole("button", { name: "Override" })).toBeDisabled();
  await app.submit("Cancel");

  await app.treeItem("Shop").click();
  await app.feature("Releases");
  await app.button("New release").click();
  const data = '{"build":9007199254740993,"ratio":0.12345678901234567890}';
  await app.submit("Freeze", { Version: "1.0.0", Data: data });
  expect(await (await page.request.get(`/api/v1/projects/${shop.project.id}/releases`)).text()).toContain(data);

  await app.treeItem("Acme").click();
  await app.feature("Libraries");
  await app.fill("Tag 1 group", "Region");
  await app.field("Tag 1 weight").clear();
  await page.keyboard.type("2.5");
  await expect(app.field("Tag 1 weight")).toHaveValue("2.5");
  await expect(page.getByRole("alert")).toHaveText("Not a whole number");
  await app.button("Save").click();
  await expect(page.getByText("Not saved")).toBeVisible();
  await checkScreen(page, "refused-weight");
  expect((await api.get(`/workspaces/${shop.workspace.id}`)).tagWeights).toEqual({});
});

test("a body that pastes its values still does after edits", async ({ app, page, api, shop, mock }) => {
  await api.define(shop.project, "note", String.raw`one\ntwo`);
  const body = { type: "text", text: "", paste: true };
  const request = await shop.addRequest("Orders", { method: "POST", body });
  const pastes = page.getByRole("checkbox", { name: /^Paste values/ });
  await app.open(request);
  await checkScreenAtBothWidths(page, "paste-text");

  await page.getByRole("radio", { name: "JSON" }).click();
  await app.fill("JSON body", '{"note": "{{note}}"}');
  await app.button("Format").click();
  await app.save();
  await expect(pastes).toBeChecked();
  await checkScreenAtBothWidths(page, "paste-json");
  await app.send();

  await pastes.uncheck();
  await app.send();
  expect(mock.received.map((each) => JSON.parse(each.body).note)).toEqual(["one\ntwo", String.raw`one\ntwo`]);

  await pastes.check();
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();
});
