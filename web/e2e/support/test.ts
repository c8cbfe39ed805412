import { test as base, expect } from "@playwright/test";
import { Api, seedShop, type Shop } from "./api";
import { App } from "./app";
import { startMock, type Mock } from "./mock";
import { ADMIN_TOKEN, startServer, type Server } from "./server";

export { expect };

interface Fixtures {
  /** More flags for `hushpost serve`. Set them with `test.use`. */
  serve: { flags: string[] };
  server: Server;
  api: Api;
  mock: Mock;
  shop: Shop;
  /** The client, signed in as the administrator. `page` alone is not signed in. */
  app: App;
}

/** Each test has a server of its own, and fails on any page error, policy violation or call to another host. */
export const test = base.extend<Fixtures>({
  serve: [{ flags: [] }, { option: true }],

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

  baseURL: ({ server }, use) => use(server.url),
  api: ({ server }, use) => use(new Api(server.url)),
  shop: async ({ api, mock }, use) => use(await seedShop(api, mock.url)),

  async page({ page, server }, use) {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(server.url) && faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },

  async app({ page }, use) {
    await expect(await page.request.post("/api/v1/sessions", { data: { token: ADMIN_TOKEN } })).toBeOK();
    await use(new App(page));
  },
});
