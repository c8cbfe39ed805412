import { describeFields } from "../src/diff/describeFields";
import { concealCredentials } from "../src/drafts/credentials";
import { rebase } from "../src/merge/rebase";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

test.use({ latencyMs: 150 });

const input = (name: string, fields: object = {}) => ({ name, input: true, ...fields });

test("a runner fills in a request's inputs, and sends what the preview shows", async ({ app, page, shop, mock }) => {
  const request = await shop.addRequest("Update an order", {
    method: "PUT",
    url: "{{baseUrl}}/orders/:id",
    path: [input("id", { schema: { type: "integer" }, description: "The <b>order's</b> number." })],
    query: [
      input("id", { value: "same-name" }),
      input("state", { enabled: false, schema: { enum: ["open", "paid"] } }),
      input("label", { value: "old", schema: { type: "array", items: { type: "string" } } }),
      input("limit", { value: "20" }),
      input("page", { value: "3", schema: { type: "integer" } }),
    ],
    headers: [input("X-Stage", { value: "{{stage}}" })],
    body: { type: "json", text: '{"price": 1}', input: true },
  });
  const group = (label: string) => page.getByRole("group", { name: label, exact: true });
  const orderId = group("path.id").getByRole("textbox");
  await app.signIn(await shop.addMember("runner"));
  await app.open(request);
  await expect(group("path.id")).toContainText("Fill this in.The order's number.");

  await orderId.fill("not-a-number");
  await app.fill("limit", "");
  await app.fill("page", "");
  await expect(app.field("page")).toHaveAttribute("placeholder", "As saved: 3");
  await group("query.id").getByRole("textbox").fill("other");
  await expect(page.locator(".wire")).toContainText("id=other");
  await expect(group("path.id")).toContainText("does not fit its schema");
  await expect(group("query.id")).not.toContainText("does not fit");
  await app.button("Use the saved id").click();
  await page.getByRole("combobox", { name: "state" }).selectOption("paid");
  await app.button("Add a value to label").click();
  await page.keyboard.insertText("typed-label");
  await checkScreenOnTheWay(page, "inputs-form");

  await orderId.fill("42");
  await app.fill("Body", "{");
  await app.button("Send").click();
  await expect(page.getByText("Nothing was sent. The body is not valid JSON.").first()).toBeVisible();
  await checkScreenOnTheWay(page, "inputs-body");

  const body = '{"price":1.10,"ref":12345678901234567890,"note":"{{stage}}"}';
  const url = "/orders/42?id=same-name&state=paid&label=old&label=typed-label&page=3";
  await app.fill("Body", body);
  await app.send();
  expect(mock.received).toMatchObject([{ url, body, headers: { "x-stage": "staging" } }]);
  expect(await app.storage()).not.toContain("typed-label");

  await app.tab("Preview");
  await app.button("Copy as cURL or code").click();
  await expect(app.field("Command")).toHaveValue(/orders\/42.*label=typed-label/);
});

test("an editor's ticks and rules survive a colleague's save, a reload and another body type", async ({
  app,
  page,
  api,
  shop,
}) => {
  const schema = { type: "object", properties: { password: { type: "string" } } };
  const request = await shop.addRequest("Orders", {
    method: "POST",
    query: [{ name: "limit", value: "20" }],
    body: { type: "json", text: "{}" },
  });
  const tick = (name: string) => page.getByRole("checkbox", { name, exact: true });
  await app.open(request);
  await tick("Body input").check();
  await tick("Body input").uncheck();
  await expect(app.button("Save")).toBeDisabled();

  await tick("Body input").check();
  await app.button("Rules of body input").click();
  await app.fill("JSON Schema", "integer");
  await app.button("Apply").click();
  await expect(page.getByRole("alert")).toHaveText("The schema is not valid JSON.");
  await app.fill("JSON Schema", JSON.stringify(schema));
  await app.button("Apply").click();
  await page.getByRole("radio", { name: "Text" }).click();
  await page.getByRole("radio", { name: "JSON" }).click();
  await checkScreenOnTheWay(page, "inputs-body-tick");

  await app.tab("Params");
  await app.button("Query parameter 1 details").click();
  await tick("Input").check();
  await tick("Required").check();
  await api.patch(`/requests/${request.id}`, { query: [{ name: "page" }, { name: "limit", value: "50" }] });
  await expect(app.field("Query parameter 2 value")).toHaveText("50");
  await checkScreenOnTheWay(page, "inputs-rules");
  await app.button("Apply").click();

  await expect.poll(() => app.storage()).toContain("required");
  await page.reload();
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({
    query: [{ name: "page" }, { name: "limit", value: "50", input: true, required: true }],
    body: { input: true, schema },
  });

  await app.tab("Body");
  await page.getByRole("radio", { name: "Text" }).click();
  await app.save();
  expect((await api.get(`/requests/${request.id}`)).body).toEqual({ type: "text", text: "{}" });
});

test("an editor sees at once which input is missing, and which override is idle", async ({ app, page, shop }) => {
  await app.open(await shop.addRequest("An order", { url: "{{baseUrl}}/orders/:id", path: [input("id")] }));
  await expect(page.getByRole("group", { name: "path.id" })).toContainText("Fill this in.");
  await app.fill("id", "7");
  await app.button("Add override").click();
  await app.submit("Override", { Name: "typo", Value: "1" });
  await expect(app.region("Overrides")).toContainText("Nothing uses it");
  await expect(page.getByRole("group", { name: "Warnings" })).toBeHidden();

  await app.tab("Params");
  await expect(app.region("Request")).toContainText("What you typed under Inputs is sent for id.");
  await checkScreenOnTheWay(page, "inputs-replaced");
  await app.button("Use what is here").click();
  await expect(app.outlook()).toContainText("1 problem");
});

test("a draft keeps a schema that names a credential, but not an example of one", () => {
  const withExample = (example: string) => ({
    body: { type: "json", schema: { properties: { password: { type: "string", example } } } },
    headers: [{ name: "X-Api-Key", schema: { type: "string", example } }],
  });

  expect(concealCredentials(withExample("fake-example"), {}).fields).toEqual(withExample("{{TYPE_AGAIN}}"));
});

test("a schema is merged whole, and a diff shows it as JSON", () => {
  const withSchema = (schema: object) => ({ query: [input("limit", { schema })] });
  const places: string[] = [];
  const versions = { base: withSchema({}), mine: withSchema({ minimum: 9 }), theirs: withSchema({ maximum: 5 }) };

  rebase(versions, ({ place }) => void places.push(place.join(" › ")));

  expect(places).toEqual(["Query › limit › Schema"]);
  expect(describeFields(versions.mine)).toBe('Query limit (input: yes, schema: {"minimum":9})');
});
