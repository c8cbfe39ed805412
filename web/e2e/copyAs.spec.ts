import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { App } from "./support/app";
import { checkScreenAtBothWidths } from "./support/screens";
import { expect, test } from "./support/test";

const SECRET = "fake-copied-secret";
const BODY = `{"n": 12345678901234567890, "note": "it's \\"café\\" $HOME\\n"}`;

async function run(command: string, ...args: string[]) {
  await promisify(execFile)(command, args, { env: { ...process.env, no_proxy: "127.0.0.1" } });
}

async function chooseLanguage(app: App, title: string, start: RegExp) {
  await app.dialog().getByRole("radio", { name: title }).click();
  const field = app.field(title === "cURL" ? "Command" : "Code");
  await expect(field).toHaveValue(start);
  return field.inputValue();
}

test("a request is copied as code that runs, straight or through a gateway", async ({ app, page, api, shop, mock }) => {
  await api.define(shop.project, "apiKey", SECRET, { secret: true });
  await api.patch(`/projects/${shop.project.id}`, { auth: { type: "bearer", token: "{{apiKey}}" } });
  await api.post(`/projects/${shop.project.id}/gateways`, { name: "Shop API", url: "{{baseUrl}}" });
  await api.post(`/projects/${shop.project.id}/gateways`, { name: "Elsewhere", url: "{{baseUrl}}/other" });
  const { token } = await api.post(`/workspaces/${shop.workspace.id}/tokens`, { name: "Program", role: "runner" });
  const query = [{ name: "q", value: "a&b c" }];
  await app.open(await shop.addRequest("Order", { method: "POST", query, body: { type: "json", text: BODY } }));
  await app.send();
  const sent = { method: "POST", url: mock.received[0]?.url, body: BODY };
  const headersWith = (key: string) => ({ authorization: `Bearer ${key}`, "content-type": "application/json" });

  await app.treeAction("Order", "Copy as cURL or code");
  const direct = await chooseLanguage(app, "fetch", /fetch\(/);
  expect(direct).not.toContain(SECRET);
  await run("node", "--eval", direct.replace("{{apiKey}}", "fake-own-key"));
  expect(mock.received[1]).toMatchObject({ ...sent, headers: headersWith("fake-own-key") });

  const route = app.dialog().getByRole("combobox", { name: "Route" });
  await expect(route.getByRole("option")).toHaveText(["Straight to the API", "Through the gateway “Shop API”"]);
  await route.selectOption({ index: 1 });
  const withToken = (code: string) => code.replace("{{HUSHPOST_TOKEN}}", String(token));
  await run("python3", "-c", withToken(await chooseLanguage(app, "Python", /^import requests/)));
  await checkScreenAtBothWidths(page, "copy-as");
  await run("sh", "-c", withToken(await chooseLanguage(app, "cURL", /^curl /)));
  expect(mock.received.slice(2)).toMatchObject(Array(2).fill({ ...sent, headers: headersWith(SECRET) }));

  await chooseLanguage(app, "Go", /^package main/);
  await app.press("Copy");
  await expect.poll(app.clipboard).toMatch(/^package main.*\/gateway\/.*\{\{HUSHPOST_TOKEN\}\}/s);
});

test("a runner is offered a gateway too", async ({ app, api, shop }) => {
  await api.post(`/projects/${shop.project.id}/gateways`, { name: "Shop API", url: "{{baseUrl}}" });
  const request = await shop.addRequest("Order");
  await app.signIn(await shop.addMember("runner"));
  await app.open(request);

  await app.treeAction("Order", "Copy as cURL or code");
  const route = app.dialog().getByRole("combobox", { name: "Route" });
  await expect(route.getByRole("option")).toHaveText(["Straight to the API", "Through the gateway “Shop API”"]);
});

test("a scratch request is copied too", async ({ app, shop, mock }) => {
  await app.open(shop.project);
  await app.treeAction("Shop", "New scratch request");
  await app.fill("URL", "{{baseUrl}}/tried");
  await app.button("Copy as cURL or code").click();

  expect(await chooseLanguage(app, "cURL", /^curl /)).toContain(`${mock.url}/tried`);
  expect(await chooseLanguage(app, "Python", /^import requests/)).toContain(`"${mock.url}/tried"`);
});
