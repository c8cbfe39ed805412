import type { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const redirectMethod = (app: App) => app.page.getByRole("combobox", { name: "Method after a redirect" });
const httpVersion = (app: App) => app.page.getByRole("combobox", { name: "HTTP version" });

test("the settings are saved, and a version gives them in the tab's words", async ({ app, page, api, shop }) => {
  const request = await shop.addRequest("Events");
  await app.open(request, "settings");
  await app.fill("Most messages", "5");
  await httpVersion(app).selectOption("HTTP/1.1 only");
  await redirectMethod(app).selectOption("Keep the method and the body");
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({
    settings: { closeAfter: 5, httpVersion: "1.1", redirectMethod: "keep" },
  });

  await app.tab("Versions");
  await expect(page.getByRole("list", { name: "Versions" }).getByRole("insertion")).toHaveText([
    "Setting › Most messages: 5",
    "Setting › HTTP version: HTTP/1.1 only",
    "Setting › Method after a redirect: Keep the method and the body",
  ]);
  await checkScreenOnTheWay(page, "request-settings");
});

test("a setting that is changed back is no edit, and a saved one can be cleared", async ({ app, page, api, shop }) => {
  const request = await shop.addRequest("Events", { settings: { closeAfter: 5 } });
  await app.open(request, "settings");
  await httpVersion(app).selectOption("HTTP/2 only");
  await expect(page.getByText("Unsaved", { exact: true })).toBeVisible();
  await httpVersion(app).selectOption("Automatic");
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();

  await app.field("Most messages").fill("five");
  await expect(app.field("Most messages")).toHaveValue("5");
  await app.field("Most messages").clear();
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).not.toHaveProperty("settings.closeAfter");
});

test("settings merge one by one, and a conflict is put in words", async ({ app, api, shop }) => {
  const request = await shop.addRequest("Events", { settings: { redirectMethod: "get" } });
  await app.open(request, "settings");
  await app.fill("Most messages", "5");
  await redirectMethod(app).selectOption("Keep the method and the body");
  await api.patch(`/requests/${request.id}`, { settings: { httpVersion: "1.1", redirectMethod: "browser" } });

  const conflict = app.conflict("Setting › Method after a redirect");
  await expect(conflict).toContainText(/Do as a browser does.*Keep the method and the body/);
  await conflict.getByRole("button", { name: "Take theirs" }).click();
  await app.save();

  const saved = await api.get(`/requests/${request.id}`);
  expect(saved).toMatchObject({ settings: { closeAfter: 5, httpVersion: "1.1" } });
  expect(saved).not.toHaveProperty("settings.redirectMethod");
});

test("a new request does not repeat a DELETE at the address that a 302 names", async ({ app, shop, mock }) => {
  mock.on("/orders/7", (response) => response.writeHead(302, { Location: "/orders" }).end());
  await app.open(shop.project);
  await app.treeAction("Shop", "New request");
  await app.submit("Create", { Name: "Remove" });
  await app.tab("Settings", "Request");
  await expect(redirectMethod(app)).toHaveValue("get");

  await app.paste("URL", `curl -L -X DELETE ${mock.url}/orders/7`);
  await expect(app.button("Method: DELETE")).toBeVisible();
  await app.send();
  expect(mock.received.map(({ method, url }) => `${method} ${url}`)).toEqual(["DELETE /orders/7", "GET /orders"]);
});
