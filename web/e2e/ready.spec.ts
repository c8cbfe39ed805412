import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

test("Ready is not shown beside a send that would be blocked", async ({ app, api, shop }) => {
  await api.define(shop.project, "outer", "{{inner}}");
  await app.open(await shop.addRequest("Orders"), "tests");

  async function blocksUntilDiscarded(problem: RegExp) {
    await expect(app.outlook()).toContainText("1 problem");
    await expect(app.region("Result")).toContainText(problem);
    await app.button("Discard").click();
    await expect(app.outlook()).toContainText("Ready");
  }

  await app.fill("Assertion 1 expected", "{{nowhere}}");
  await blocksUntilDiscarded(/nowhere.* has no value/);

  await app.tab("Captures");
  await app.fill("Capture 1 name", "id");
  await blocksUntilDiscarded(/JSONPath.*What will be sent/);

  await app.fill("URL", "{{baseUrl}}/{{outer}}");
  await blocksUntilDiscarded(/inner.* has no value/);
});

test("an empty secret that a script mentions is not one to fill in", async ({ app, page, api, shop }) => {
  await api.define(shop.project, "signature", "", { secret: true });
  await app.open(await shop.addRequest("Orders", { headers: [{ name: "X-Signature", value: "{{signature}}" }] }));
  await expect(page.getByRole("link", { name: "Fill in signature" })).toBeVisible();

  await api.patch(`/projects/${shop.project.id}`, { scripts: { pre: 'pm.variables.set("signature", "made")' } });
  await expect(app.region("Result")).toContainText("A pre-request script mentions it, and may set it.");
  await expect(page.getByRole("link", { name: "Fill in signature" })).toBeHidden();
  await expect(app.outlook()).toContainText("Ready");
});

test("a runner defines a name for themselves alone", async ({ app, shop }) => {
  const request = await shop.addRequest("Order", { url: "{{baseUrl}}/{{id}}" });
  await app.signIn(await shop.addMember("runner"));
  await app.open(request);
  await app.button("Define").click();
  await expect(app.dialog().getByRole("option")).toHaveText(["Only me"]);
  await app.submit("Define", { Value: "7" });
  await expect(app.outlook()).toContainText(/Ready.*\/7$/);
});

test("each hint about a name has its button", async ({ app, page, api, shop, mock }) => {
  const folder = await shop.addFolder("Orders");
  await api.define(folder, "off", "a", { enabled: false });
  await api.define(shop.project, "old", "stale", { enabled: false });
  await api.define(shop.production, "live", "c");
  const url = "{{baseUrl}}/{{off}}/{{old}}/{{live}}/{{mine}}";
  await app.open(await shop.addRequest("List", { folderId: folder.id, url }));
  const fix = (name: string, button: string) =>
    page.locator(".notice", { hasText: `{{${name}}}` }).getByRole("button", { name: button });

  await app.name("off").hover();
  await expect(app.card("off")).toContainText("Orders · folder");
  await checkScreenOnTheWay(page, "name-fixes");
  await app.card("off").getByRole("button", { name: "Enable it in Orders" }).click();
  await fix("live", "Switch to Production").click();
  await expect(app.outlook()).toContainText("2 problems");

  await fix("old", "Define").click();
  await expect(app.dialog().getByLabel("Scope")).toHaveValue(shop.project.id);
  await expect(app.dialog()).toContainText("has a disabled definition");
  await checkScreenOnTheWay(page, "define");
  await app.submit("Replace", { Value: "b" });

  await fix("mine", "Define").click();
  await app.dialog().getByLabel("Scope").selectOption("Only me");
  await app.submit("Define", { Value: "d" });

  await expect(app.outlook()).toContainText("Ready");
  await app.send();
  expect(mock.received).toMatchObject([{ url: "/a/b/c/d" }]);
  expect(await api.list(`/projects/${shop.project.id}/outputs`)).toMatchObject([{ name: "mine" }]);
});
