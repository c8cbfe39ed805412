import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

test("a script's output says its scope, and that it hides a saved value", async ({ app, page, api, shop }) => {
  await api.post(`/scopes/${shop.project.id}/variables`, { name: "region", value: "eu" });
  const pre = 'pm.globals.set("count", "1"); pm.collectionVariables.unset("region");';
  await app.open(await shop.addRequest("Prepare", { scripts: { pre } }));
  await app.send();

  await app.open(shop.project, "outputs");

  await expect(page.getByRole("row", { name: /count/ })).toContainText("By a script, in the globals");
  await expect(page.getByRole("row", { name: /region/ })).toContainText("Unset, which hides the saved value");
  await checkScreen(page, "outputs-of-scopes");
});
