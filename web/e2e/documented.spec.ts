import { checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

const documented = {
  operationId: "listOrders",
  deprecated: true,
  examples: [
    { name: "Found", status: 200, headers: [{ name: "ETag", value: "7" }], body: '{"id":12345678901234567890}' },
    { name: "Any error", status: null, headers: [], body: "<b>{{sorry}}</b>" },
  ],
};

test("a deprecated request is marked until an editor clears it", async ({ app, page, api, shop }) => {
  const request = await shop.addRequest("Orders", documented);
  const badge = page.locator(".page-header").getByText("Deprecated");
  await app.open(request, "settings");
  await expect(app.treeItem("Orders")).toHaveAttribute("aria-description", "GET, deprecated");
  await expect(badge).toBeVisible();
  await app.tab("Docs");
  await expect(app.region("Result")).toContainText(/has dropped this request.*listOrders/);
  await checkScreenAtBothWidths(page, "deprecated");

  await page.getByRole("checkbox", { name: "Deprecated" }).uncheck();
  await expect(badge).toBeHidden();
  const examples = documented.examples.slice(1);
  await api.patch(`/requests/${request.id}`, { examples });
  await app.open(request);
  await app.save();

  await expect(app.treeItem("Orders")).toHaveAttribute("aria-description", "GET");
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ ...documented, deprecated: false, examples });
});

test("a viewer reads a request's examples as text", async ({ app, page, shop }) => {
  const plain = await shop.addRequest("Plain");
  const request = await shop.addRequest("Orders", documented);
  await app.signIn(await shop.addMember("viewer"));
  await app.open(plain);
  await expect(page.getByRole("tab", { name: "Examples" })).toBeHidden();

  await app.open(request);
  await app.tab("Examples");
  await expect(app.field("Example body")).toContainText('"id": 12345678901234567890');
  await page.getByText("1 header").press("Enter");
  await expect(page.getByText("ETag: 7")).toBeVisible();
  await checkScreenAtBothWidths(page, "examples");

  await page.getByRole("combobox", { name: "Example" }).selectOption("Any error");
  await expect(app.field("Example body")).toHaveText("<b>{{sorry}}</b>");
});

test("a deleted request is saved anew with what documents it", async ({ app, api, shop }) => {
  const request = await shop.addRequest("Orders", documented);
  await app.open(request);
  await app.fill("URL", "{{baseUrl}}/edited");
  await api.call("DELETE", `/requests/${request.id}`);

  await app.button("Save as a new request").click();
  await app.submit("Save");

  expect(await api.list(`/projects/${shop.project.id}/requests`)).toMatchObject([documented]);
});
