import { petsCollection } from "./support/files";
import { expect, test } from "./support/test";

const STORED = "fake-canary-stored/7c1e";
const TYPED = "fake-canary-typed/41b9";
const ISSUED = "fake-canary-issued/d03a";
const OVERRIDDEN = "fake-canary-override/88f2";
const COOKIE = "fake-canary-cookie/5e60";
const GRANTED = "fake-canary-oauth/2a97";
const IMPORTED = "fake-canary-imported/b614";
const secrets = [GRANTED, IMPORTED, COOKIE, STORED, TYPED, ISSUED, OVERRIDDEN];

const base64 = (text: string) => Buffer.from(text).toString("base64");

test("nothing that the browser receives or stores holds a secret", async ({ app, page, api, shop, mock }) => {
  // Each reply is read here before the page gets it, so that none is missed when the page moves on.
  const received: string[] = [];
  // The event stream has no end to wait for, so its events are read as they arrive.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  devtools.on("Network.eventSourceMessageReceived", ({ data }) => received.push(data));
  const isNotTheStream = ({ pathname }: URL) => pathname !== "/api/v1/activity";
  await page.route(isNotTheStream, async (route) => {
    const response = await route.fetch();
    received.push(JSON.stringify(response.headersArray()), await response.text());
    await route.fulfill({ response });
  });

  await api.define(shop.staging, "apiKey", STORED, { secret: true });
  await api.define(shop.project, "signed", "key={{apiKey}}");
  mock.on("/login", (response, request) => {
    response.writeHead(200, { "Content-Type": "application/json", "X-Echo": STORED, "Set-Cookie": `sid=${COOKIE}` });
    response.end(JSON.stringify({ session: ISSUED, encoded: base64(STORED), request }));
  });
  const request = await shop.addRequest("Log in", {
    method: "POST",
    url: "{{baseUrl}}/login?key={{apiKey}}",
    headers: [
      { name: "X-Signed", value: "{{signed}}" },
      { name: "X-Once", value: "{{once}}" },
    ],
    body: { type: "json", text: '{"key": "{{apiKey}}"}' },
    captures: [{ name: "session", from: "json", expr: "$.session", secret: true }],
    assertions: [{ from: "header", expr: "X-Echo", op: "eq", value: "something else" }],
    scripts: { post: 'console.log(pm.variables.get("apiKey"), pm.cookies.get("sid"));' },
  });

  await app.open(request, "auth");
  await page.getByLabel("Auth type").selectOption("Bearer token");
  await app.fill("Token", TYPED);
  await app.save();
  await app.name("apiKey").hover();
  await expect(app.card("apiKey")).toContainText("********");
  await page.keyboard.press("Escape");
  await app.button("Override once").click();
  await app.dialog().getByRole("checkbox", { name: "Secret" }).check();
  await app.submit("Override", { Value: OVERRIDDEN });
  await app.send();
  await expect(app.field("Response body").locator(".mask").first()).toBeVisible();
  const download = await page.request.get(
    (await page.getByRole("link", { name: "Download the body" }).getAttribute("href")) ?? "",
  );
  received.push(await download.text());

  await app.tab("Console");
  await expect(page.getByRole("list", { name: "Console" })).toContainText("********");
  await app.tab("History");
  await page.getByRole("list", { name: "History" }).getByRole("link").click();
  await expect(app.heading()).toHaveText("Log in");
  await expect(app.field("Response body")).toContainText("********");
  for (const [scope, tab] of [
    [shop.staging, "variables"],
    [request, "variables"],
    [shop.project, "environments"],
    [shop.project, "outputs"],
    [shop.project, "cookies"],
    [shop.project, "history"],
  ] as const) {
    await app.open(scope, tab);
    await expect(page.getByRole("tabpanel").first().locator(".mask").first()).toBeVisible();
  }
  const library = await shop.addLibrary("Keys");
  await api.define(library, "sharedKey", STORED, { secret: true });
  await api.patch(`/projects/${shop.project.id}`, { libraryIds: [library.id] });
  await api.post(`/workspaces/${shop.workspace.id}/secret-stores`, { kind: "vault", url: mock.url, token: STORED });
  for (const scope of [library, shop.project]) {
    await app.open(scope, "values");
    await expect(page.getByRole("button", { name: /^sharedKey/ })).toContainText("********");
  }
  await app.open(shop.workspace, "stores");
  await expect(app.button("Replace Vault")).toBeVisible();
  await api.define(request, "once", "plain");
  await app.open(shop.project);
  await app.button("Run").click();
  await app.submit("Run");
  await expect(page.getByRole("list", { name: "Results" })).toContainText("********");
  await app.treeAction("Log in", "Copy as cURL or code");
  await expect(app.field("Command")).toHaveValue(/apiKey/);
  await app.submit("Done");

  mock.reply("/token", "application/json", JSON.stringify({ access_token: GRANTED }));
  const auth = { type: "oauth2", tokenUrl: "{{baseUrl}}/token", clientId: "shop", clientSecret: "{{apiKey}}" };
  await app.open(await shop.addRequest("Orders", { auth }), "auth");
  await app.send();
  await app.treeAction("Shop", "Import");
  await app.chooseFile("Choose files", petsCollection(mock.url, IMPORTED));
  await app.press("Import");
  await expect(page.getByRole("list", { name: "Made secret" })).toContainText("apiToken");
  await app.submit("Done");
  await app.treeAction("Shop", "Export");
  const links = app.dialog().getByRole("link");
  await expect(links).toHaveCount(2);
  for (const link of await links.all()) {
    const exported = await (await page.request.get((await link.getAttribute("href")) ?? "")).text();
    expect(exported).toContain("apiToken");
    received.push(exported);
  }
  await app.open(shop.workspace, "audit");
  await expect(page.getByRole("table", { name: "Audit log" })).toContainText("apiKey");
  await page.unrouteAll({ behavior: "wait" });

  // The secrets did travel, and the recording does hold the replies.
  expect(mock.received).toMatchObject([
    { headers: { authorization: `Bearer ${TYPED}`, "x-signed": `key=${STORED}`, "x-once": OVERRIDDEN } },
    { headers: { cookie: `sid=${COOKIE}` } },
    { url: "/token" },
    { headers: { authorization: `Bearer ${GRANTED}` } },
  ]);
  const seen = [...received, await app.storage()].join("\n");
  expect(seen).toContain("Bearer ********");
  const forms = secrets.flatMap((secret) => [secret, encodeURIComponent(secret), base64(secret)]);
  expect(forms.filter((form) => seen.includes(form))).toEqual([]);
});
