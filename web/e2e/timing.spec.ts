import type { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import { test as base, expect } from "./support/test";
import { startTlsMock, type TlsMock } from "./support/tlsMock";

const test = base.extend<{ tlsMock: TlsMock }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async tlsMock({}, use) {
    const tlsMock = await startTlsMock();
    await use(tlsMock);
    tlsMock.stop();
  },
});

const TOOK = /^[\d.]+ m?s$/;

const phaseTimes = (app: App) => app.region("Time").locator(".phase-time");
const facts = (app: App, section: string) => app.region(section).getByRole("definition");

test("a redirect to https shows each phase, the certificate and the hop's headers", async ({
  app,
  page,
  shop,
  mock,
  tlsMock,
}) => {
  const secureUrl = `https://localhost:${tlsMock.port}/final`;
  mock.on("/orders", (response) => response.writeHead(302, { Location: secureUrl, "X-Moved-By": "gateway" }).end());
  await app.open(await shop.addRequest("Orders", { settings: { verifyTls: false } }));
  await app.send();
  await app.tab("Timing");

  await expect(phaseTimes(app)).toHaveText([TOOK, TOOK, TOOK, TOOK, TOOK]);
  await expect(app.region("Time")).not.toContainText("reused");
  await expect(facts(app, "Connection")).toHaveText([
    /^HTTP\/1.1 over TLS.*1.3$/,
    "The hushpost server",
    `127.0.0.1:${tlsMock.port}`,
  ]);
  await expect(facts(app, "Certificate")).toHaveText([
    "CN=shop.test",
    "CN=shop.test",
    "shop.test, localhost",
    /\d.* to .*\d/,
    tlsMock.sha256,
  ]);

  await expect(app.region("Redirects").getByRole("row", { name: `302 Found ${secureUrl}` })).toBeVisible();
  await app
    .region("Redirects")
    .getByText(/\d headers/)
    .click();
  await expect(page.getByText("x-moved-by: gateway")).toBeVisible();
  await checkScreenOnTheWay(page, "timing");
});

test("a second send says that its connection was reused", async ({ app, shop }) => {
  await app.open(await shop.addRequest("Orders"));
  await app.send();
  await app.tab("Timing");
  await expect(phaseTimes(app)).toHaveText(["None", TOOK, "None", TOOK, TOOK]);

  await app.send();
  await app.tab("Timing");
  await expect(app.region("Time")).toContainText("An open connection was reused");
  await expect(phaseTimes(app)).toHaveText(["None", "None", "None", TOOK, TOOK]);
  await expect(app.region("Certificate")).toBeHidden();
});

test("the reason phrase is shown as it was received", async ({ app, shop, mock }) => {
  mock.on("/orders", (response) => response.writeHead(401, "Token Expired").end());
  await app.open(await shop.addRequest("Orders"));
  await app.send("401");
  await expect(app.outcome()).toContainText("401 Token Expired");
});

test("a run's result has its timing, release and tags", async ({ app, page, api, shop }) => {
  const release = await api.post(`/projects/${shop.project.id}/releases`, { version: "1.4" });
  await shop.addRequest("Orders");
  const run = await api.post(`/projects/${shop.project.id}/runs`, { releaseId: release.id, tags: ["Region/EU"] });

  await page.goto(`/runs/${run.id}`);
  await page.getByRole("list", { name: "Results" }).getByRole("link").click();
  await expect(app.outcome()).toContainText("Staging · Release 1.4 · Tags: Region/EU");
  await app.tab("Timing");
  await expect(phaseTimes(app).last()).toHaveText(TOOK);
  await checkScreenOnTheWay(page, "timing-in-history");

  await api.call("DELETE", `/releases/${release.id}`);
  await app.open(shop.project, "history");
  await expect(page.getByRole("list", { name: "History" })).toContainText("Deleted release");
});

test("a record from before timings were kept shows what it has", async ({ app, page, api, shop, mock }) => {
  mock.on("/orders", (response) => response.writeHead(302, { Location: "/final" }).end());
  const request = await shop.addRequest("Orders");
  const execution = await api.post(`/requests/${request.id}/execute`);
  const { status, version, headers, body, bodyEncoding, size, truncated } = execution.response as typeof execution;
  const redirects = [{ status: 302, url: `${mock.url}/final` }];
  const older = {
    ...execution,
    timings: undefined,
    releaseId: undefined,
    tags: undefined,
    via: undefined,
    response: { status, version, headers, body, bodyEncoding, size, truncated, redirects },
  };
  await page.route(`**/api/v1/executions/${execution.id}`, (route) => route.fulfill({ json: older }));

  await page.goto(`/executions/${execution.id}`);
  await expect(app.outcome()).toContainText("200 OK");
  await app.tab("Timing");
  await expect(app.region("Time")).toContainText("from before hushpost measured");
  await expect(facts(app, "Connection")).toHaveText(["HTTP/1.1", "The hushpost server"]);
  await expect(app.region("Redirects")).toContainText(`${mock.url}/final`);
});
