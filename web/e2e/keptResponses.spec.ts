import { checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

test("one's own last response is there after a reload, from history", async ({ app, page, colleague, shop, mock }) => {
  const request = await shop.addRequest("Order");
  mock.reply("/orders", "application/json", '{"for":"the first sender"}');
  await app.open(request);
  await app.send();
  await expect(app.outcome().getByRole("time")).toBeHidden();

  mock.reply("/orders", "application/json", '{"for":"the colleague"}');
  await colleague.open(request);
  await colleague.tab("Response");
  await expect(colleague.region("Result")).toContainText("No response yet");
  await colleague.send();

  await page.reload();
  await expect(app.field("Response body")).toContainText("the first sender");
  await expect(app.outcome().getByRole("time")).toHaveText(/^Just now$|minutes? ago$/);
  expect(await app.storage()).not.toContain("first sender");
  await checkScreenAtBothWidths(page, "last-response");
});

test("a response is saved as an example from history's copy, then renamed and removed", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  mock.on("/orders", (response) => {
    response.writeHead(200, { "Content-Type": "application/json", "Set-Cookie": "visit=fake-cookie" });
    response.end('{"access_token":"fake-issued-token","total":1.10}');
  });
  const request = await shop.addRequest("Order");
  const stored = async () => (await api.get(`/requests/${request.id}`)).examples;
  await app.open(request);
  await app.fill("URL", "{{baseUrl}}/orders?unsaved");
  await app.send();
  await expect(app.field("Response body")).toContainText("fake-issued-token");

  await app.button("Save as an example").click();
  await checkScreenAtBothWidths(page, "save-example");
  await app.submit("Save", { Name: "Signed in" });
  expect(await stored()).toMatchObject([
    { name: "Signed in", status: 200, body: '{"access_token":"********","total":1.10}' },
  ]);
  expect(JSON.stringify(await stored())).not.toMatch(/cookie/i);
  await expect(app.field("URL")).toHaveText("{{baseUrl}}/orders?unsaved");

  await app.tab("Examples");
  await expect(app.field("Example body")).toContainText('"total": 1.10');
  await app.button("Rename the example").click();
  await app.submit("Rename", { Name: "Paid" });
  await expect(page.getByRole("combobox", { name: "Example" })).toHaveText("200 Paid");
  await checkScreenAtBothWidths(page, "saved-example");

  await app.button("Remove the example").click();
  await app.submit("Remove");
  await expect(page.getByRole("tab", { name: "Examples" })).toBeHidden();
  expect(await stored()).toEqual([]);
});
