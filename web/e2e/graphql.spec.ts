import { buildSchema, graphql } from "graphql";
import type { App } from "./support/app";
import { COMPLETION } from "./support/completion";
import type { Mock } from "./support/mock";
import { checkScreenAtBothWidths, checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const TOKEN = "fake-graphql-token";

const SHOP = `
  "Something that was **bought**. <img src=x onerror=alert(1)>"
  type Order {
    id: ID!
    "In cents."
    total: Int!
    sum: Int @deprecated(reason: "Use total.")
    state: State!
  }
  enum State { OPEN PAID }
  type Query {
    "Finds one order."
    order("The number on the receipt." id: ID!): Order
    orders(first: Int = 10, state: State): [Order!]!
  }
  type Mutation { pay(id: ID!): Order }
`;

/** A real GraphQL server, for those who have the token. */
function serveGraphql(mock: Mock, definitions = SHOP) {
  const schema = buildSchema(definitions);
  const rootValue = { order: ({ id }: { id: string }) => ({ id, total: 1250 }) };

  mock.on("/graphql", async (response, { headers, body }) => {
    response.setHeader("Content-Type", "application/json");
    if (headers.authorization !== `Bearer ${TOKEN}`) {
      return response.writeHead(401).end(JSON.stringify({ errors: [{ message: "Who are you?" }] }));
    }
    const { query, variables } = JSON.parse(body);
    response.end(JSON.stringify(await graphql({ schema, rootValue, source: query, variableValues: variables })));
  });
}

const url = "{{baseUrl}}/graphql";
const auth = { type: "bearer", token: "{{token}}" };
const body = { type: "graphql", query: "{ orders { id } }", variables: "" };

const problems = (app: App) => app.page.getByRole("status", { name: "Problems in the query" });

test.beforeEach(({ api, shop }) => api.define(shop.project, "token", TOKEN, { secret: true }));

test("a query is completed, checked and documented from the API's schema", async ({ app, page, api, shop, mock }) => {
  serveGraphql(mock);
  await api.define(shop.project, "orderId", "42");
  const request = await shop.addRequest("Order", {
    url,
    auth,
    headers: [{ name: "X-Stage", value: "{{stage}}" }],
    captures: [{ name: "reply", from: "status" }],
    scripts: { pre: "", post: "pm.variables.set('a', 1); pm.sendRequest(pm.variables.get('baseUrl'), () => {});" },
  });
  await app.open(request, "body");

  await page.getByRole("radio", { name: "GraphQL" }).click();
  await expect(app.button("Method: POST")).toBeVisible();
  await expect(app.field("GraphQL query")).toBeVisible();
  expect(mock.received).toEqual([]);

  await app.button("Load schema").click();
  const docs = app.region("Schema");
  await expect(docs).toContainText("Finds one order.");
  expect(mock.received).toMatchObject([{ method: "POST", headers: { "x-stage": "staging" } }]);
  expect(await api.list(`/projects/${shop.project.id}/outputs`)).toEqual([]);

  const completion = page.locator(COMPLETION);
  await app.field("GraphQL query").focus();
  await page.keyboard.type("{ order(id: {{orderI");
  await expect(completion).toContainText("orderId");
  await page.keyboard.press("Enter");
  await page.keyboard.type(") { tot");
  await expect(completion).toContainText("total");
  await checkScreenOnTheWay(page, "graphql-completion");
  await page.keyboard.press("Enter");
  await page.keyboard.type(" price } }");
  await expect(problems(app)).toHaveText('Line 1: Cannot query field "price" on type "Order".');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("price");
  await checkScreenAtBothWidths(page, "graphql");

  await docs.getByRole("button", { name: "[Order!]!" }).press("Enter");
  await expect(docs.locator("strong")).toHaveText("bought");
  await expect(docs.getByRole("listitem").filter({ hasText: "sum" })).toContainText(/Deprecated\s*Use total/);
  await app.fill("Search the schema", "paid");
  await expect(docs.getByRole("listitem")).toHaveText(["State.PAID"]);
  await app.button("Back").click();
  await expect(docs.getByRole("heading")).toHaveText(["Query", "Mutation"]);

  await app.fill("GraphQL query", "{ order(id: {{orderId}}) { id total } }");
  await expect(problems(app)).toBeEmpty();
  await page.setViewportSize({ width: 1920, height: 1080 });
  await app.send();
  await expect(app.region("Result")).toContainText('"total": 1250');
  await checkScreenOnTheWay(page, "graphql-1920");
});

test("a protected environment asks before the schema is loaded", async ({ app, api, shop, mock }) => {
  serveGraphql(mock);
  await api.patch(`/environments/${shop.staging.id}`, { protected: true });
  await app.open(await shop.addRequest("Orders", { method: "POST", url, body }));

  await app.button("Load schema").click();
  await expect(app.dialog()).toContainText("introspection query, which only reads");
  await expect(app.dialog()).not.toContainText("may change something");
  await app.submit("Cancel");
  expect(mock.received).toEqual([]);

  await app.button("Load schema").click();
  await app.submit("Send");
  await expect(app.region("Schema").getByRole("alert")).toContainText("The API answered 401: Who are you?");
});

test("a schema of several megabytes serves every request to its URL", async ({ app, shop, mock }) => {
  const fields = Array.from({ length: 12 }, (_, index) => `"${"Words. ".repeat(10)}" field${index}: String`);
  const types = Array.from({ length: 1500 }, (_, index) => `type Kind${index} { ${fields.join("\n")} }`);
  serveGraphql(mock, SHOP + types.join("\n"));
  await shop.addRequest("Wrong", { method: "POST", url, body: { ...body, query: "{ nothing }" } });
  await app.open(await shop.addRequest("Orders", { method: "POST", url, auth, body }));

  await app.button("Load schema").click();
  await app.fill("Search the schema", "field7");
  await expect(app.button("Show more of 1,500")).toBeVisible();

  await app.treeItem("Wrong").click();
  await expect(problems(app)).toContainText('Cannot query field "nothing"');
  expect(mock.received).toHaveLength(1);
});
