import { checkScreen } from "./support/screens";
import { expect, test } from "./support/test";

const count = (value: unknown) => ({ from: "json", expr: "$.count", op: "eq", value });

test("an expected value is a number or text, as chosen", async ({ app, page, api, shop, mock }) => {
  mock.reply("/orders", "application/json", '{"count": 42}');
  const request = await shop.addRequest("Orders", { assertions: [count("")] });
  const type = page.getByLabel("Type of assertion 1 expected");
  await app.open(request, "tests");
  await app.fill("Assertion 1 expected", "42");
  await expect(type).toHaveValue("number");
  await app.send("1 test passed");

  await type.selectOption("text");
  await expect(app.field("Assertion 1 expected")).toHaveText('"42"');
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ assertions: [{ value: "42" }] });
  await app.send("1 of 1 test failed");
  await app.tab("Tests", "Result");
  await checkScreen(page, "text-is-no-number");
});

test("a placeholder compares with a number, and a wildcard finds a list", async ({ app, page, api, shop, mock }) => {
  mock.reply("/orders", "application/json", '{"count": 42, "items": [{"role": "superadmin"}]}');
  await api.define(shop.project, "expected", "42");
  const hasAdmin = { from: "json", expr: "$.items[*].role", op: "contains", value: "admin" };
  await app.open(await shop.addRequest("Orders", { assertions: [count("{{expected}}"), hasAdmin] }), "tests");
  await app.send("1 of 2 tests failed");

  await app.tab("Tests", "Result");
  const results = page.getByRole("list", { name: "Test results" }).getByRole("listitem");
  await expect(results.filter({ hasText: "$.count" }).getByRole("img")).toHaveAccessibleName("Passed");
  await expect(results.filter({ hasText: "$.items" }).getByRole("img")).toHaveAccessibleName("Failed");
});

test("stored values keep their types when another assertion is edited", async ({ app, page, api, shop }) => {
  const values = ["42", 42, "true", true, null, "{{stage}}", '"quoted"', [1, "2"]];
  const request = await shop.addRequest("Orders", { assertions: values.map(count) });
  await app.open(request, "tests");
  await app.fill(`Assertion ${values.length + 1} expected`, "200");
  await app.save();

  const { assertions } = await api.get(`/requests/${request.id}`);
  expect(assertions).toMatchObject([...values, 200].map((value) => ({ value })));
  await checkScreen(page, "assertion-types");
});

test("a long whole number stays a number, with every digit", async ({ app, page, shop, mock }) => {
  mock.reply("/orders", "application/json", '{"count": 9007199254740993}');
  await app.open(await shop.addRequest("Orders", { assertions: [count("")] }), "tests");
  await app.fill("Assertion 1 expected", "9007199254740993");
  await app.save();

  await page.reload();
  await app.tab("Tests", "Request");
  await expect(app.field("Assertion 1 expected")).toHaveText("9007199254740993");
  await app.fill("Assertion 2 expected", "200");
  await app.save();
  await app.send("2 tests passed");

  // A JavaScript number cannot tell this one from the expected one.
  mock.reply("/orders", "application/json", '{"count": 9007199254740992}');
  await app.send("1 of 2 tests failed");
});
