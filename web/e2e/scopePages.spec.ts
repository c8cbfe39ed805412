import { checkScreen, checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

const ABOUT = `# Orders API

Read the [guide](https://example.com/guide).<br/>Send \`Bearer <token>\`. ![Logo](https://example.com/logo.png)

| Plan | Calls a minute |
|---|--:|
| Free | 60 |

\`\`\`sh
curl https://example.com/orders
\`\`\``;

test("a project has six tabs, and a feature is listed once it is used", async ({ app, page, api, shop }) => {
  const sections = page.getByRole("navigation", { name: "Variables" }).getByRole("link");
  const tabs = page.getByRole("tablist", { name: /^Parts of/ }).getByRole("tab");
  await app.open(shop.project, "variables");
  await expect(tabs).toHaveText(["Overview", "Variables", "Auth & defaults", "My values", "History", "Settings"]);
  await expect(sections).toHaveText(["Project variables", "Environments", "Resolved values"]);

  await app.tab("Settings");
  await checkScreenAtBothWidths(page, "project-settings");
  await app.region("More features").getByRole("link", { name: "Releases" }).click();
  await app.button("New release").click();
  await app.submit("Freeze", { Version: "1.0" });
  await sections.first().click();
  await expect(sections).toHaveText(["Project variables", "Environments", "Resolved values", "Releases"]);

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("secret stores");
  await page.getByRole("option", { name: "Secret stores" }).click();
  await expect(app.button("Connect Vault")).toBeVisible();
  await expect(tabs).toHaveText(["Overview", "Variables", "Team", "Settings"]);

  await api.post(`/projects/${shop.project.id}/outputs`, { name: "apiKey", value: "fake-own-key", secret: true });
  for (const formerTab of ["outputs", "cookies"]) {
    await app.open(shop.project, formerTab);
    await expect(page.getByRole("tab", { selected: true, name: "My values" })).toBeVisible();
  }
  await expect(page.getByRole("row", { name: /^apiKey/ })).toBeVisible();
  await checkScreenAtBothWidths(page, "my-values");
});

test("descriptions are Markdown, edited in place, and a request opens on its docs", async ({
  app,
  page,
  api,
  shop,
}) => {
  const address = { type: "object", properties: { city: { type: "string", description: "As on the *parcel*" } } };
  const schema = { required: ["speed"], properties: { address, speed: { type: "string", enum: ["fast", "slow"] } } };
  const request = await shop.addRequest("Create an order", {
    method: "POST",
    description: "Takes **payment** at once.",
    operationId: "orders/create",
    body: { type: "json", text: "{}", input: true, schema },
  });

  await app.open(shop.project);
  await app.describe(ABOUT);
  await page.reload();
  await expect(app.field("Description")).toHaveValue(ABOUT);
  await app.save();
  await app.button("Show formatted").click();
  await expect(page.getByRole("link", { name: "guide" })).toHaveAttribute("rel", /noopener/);
  await expect(page.getByRole("row", { name: "Free 60" })).toBeVisible();
  expect(await api.get(`/projects/${shop.project.id}`)).toMatchObject({ description: ABOUT });
  await checkScreenAtBothWidths(page, "project-about");

  await app.signIn(await shop.addMember("viewer"));
  await app.open(request);
  await expect(app.region("About this request").getByRole("strong")).toHaveText("payment");
  await expect(app.button("Edit description")).toBeHidden();
  await page.getByText("Inside address").press("Enter");
  await expect(app.region("Fields of the body")).toContainText(/speed.*Required.*One of: fast, slow.*city.*the parcel/);
  await checkScreenAtBothWidths(page, "request-docs");
});

test("tables can be read on a phone", async ({ app, page, api, shop }) => {
  await shop.addMember("runner", "Alexandrina");
  await api.post(`/workspaces/${shop.workspace.id}/tokens`, { name: "Nightly pipeline", role: "runner" });
  await api.post(`/projects/${shop.project.id}/releases`, { version: "1.4.0", data: { build: 812 } });
  await api.define(shop.project, "paymentProviderKey", "fake-key-value", { secret: true });
  await page.setViewportSize({ width: 390, height: 844 });

  for (const [scope, section] of [
    [shop.workspace, "members"],
    [shop.workspace, "tokens"],
    [shop.workspace, "audit"],
    [shop.project, "releases"],
    [shop.project, "variables"],
  ] as const) {
    await app.open(scope, section);
    const cells = page.locator("tbody :is(th, td):not(.control, :empty)");
    await expect(cells.first()).toBeVisible();
    const widths = await cells.evaluateAll((all) => all.map((cell) => cell.clientWidth));
    expect(Math.min(...widths), section).toBeGreaterThan(200);
    await checkScreen(page, `phone-${section}`);
  }
});
