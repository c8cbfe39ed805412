import { test as base, expect, type Page } from "@playwright/test";
import { Api } from "./api";
import { App } from "./app";
import { startMock, type Mock } from "./mock";
import { startNetwork, type Network } from "./network";
import { ADMIN_TOKEN, startServer, type Server } from "./server";
import { seedShop, type Shop } from "./shop";

export { expect };

interface Fixtures {
  /** More flags for `hushpost serve`. Set them with `test.use`. */
  serve: { flags: string[] };
  /** The round trip between each browser and the server. Set it with `test.use`. `api` is never slowed. */
  latencyMs: number;
  /** The origins to which `page` may go beside the server. */
  otherOrigins: string[];
  server: Server;
  /** What `page` reaches the server through, if there is a latency. */
  network: Network;
  api: Api;
  mock: Mock;
  shop: Shop;
  /** The client, signed in as the administrator. `page` alone is not signed in. */
  app: App;
  /** A second person in a browser of their own: an editor of the shop's workspace, named "Colleague". */
  colleague: App;
}

/** Collects the page's errors, policy violations and calls to any host but `origins`. */
function watchForFaults(page: Page, ...origins: string[]) {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    const { protocol, origin, href } = new URL(request.url());
    if (protocol.startsWith("http") && !origins.includes(origin)) faults.push(href);
  });
  return faults;
}

/** Each test has a server of its own, and fails on any page error, policy violation or call to another host. */
export const test = base.extend<Fixtures>({
  serve: [{ flags: [] }, { option: true }],
  latencyMs: [0, { option: true }],
  otherOrigins: [],

  async server({ serve }, use) {
    const server = await startServer(serve.flags);
    await use(server);
    await server.stop();
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async mock({}, use) {
    const mock = await startMock();
    await use(mock);
    mock.stop();
  },

  async network({ server, latencyMs }, use) {
    const network = await startNetwork(server.url, latencyMs);
    await use(network);
    network.stop();
  },

  baseURL: ({ server, network, latencyMs }, use) => use(latencyMs > 0 ? network.url : server.url),
  api: ({ server }, use) => use(new Api(server.url)),
  shop: async ({ api, mock }, use) => use(await seedShop(api, mock.url)),

  async page({ page, baseURL, otherOrigins }, use) {
    const faults = watchForFaults(page, String(baseURL), ...otherOrigins);
    await use(page);
    expect(faults).toEqual([]);
  },

  async app({ page }, use) {
    await expect(await page.request.post("/api/v1/sessions", { data: { token: ADMIN_TOKEN } })).toBeOK();
    await use(new App(page));
  },

  async colleague({ browser, server, shop, latencyMs }, use) {
    const network = await startNetwork(server.url, latencyMs);
    const context = await browser.newContext({ baseURL: network.url });
    const colleague = new App(await context.newPage());
    const faults = watchForFaults(colleague.page, network.url);
    await colleague.signIn(await shop.addMember("editor", "Colleague"));

    await use(colleague);

    await context.close();
    network.stop();
    expect(faults).toEqual([]);
  },
});
