import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { WebSocket } from "ws";
import { App } from "./support/app";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const SSE = "text/event-stream";

test("the status and headers are shown before the body has arrived", async ({ app, page, shop, mock }) => {
  const reply = mock.hold("/orders", "application/json");
  await app.open(await shop.addRequest("Orders"));
  await app.button("Send").click();
  await expect(app.progress()).toContainText(/200 OK.*Receiving the body/);
  await expect(page.getByRole("table", { name: "Response headers" })).toContainText("application/json");
  await expect(page.getByRole("timer")).not.toHaveText(await page.getByRole("timer").innerText());
  await checkScreenOnTheWay(page, "receiving");

  await reply.end('{"done":true}');
  await expect(app.outcome()).toContainText("200 OK");
  await expect(app.field("Response body")).toContainText('"done": true');
  await expect(app.button("Cancel")).toBeHidden();
});

test("Cancel ends a send, and keeps what had arrived", async ({ app, page, shop, mock }) => {
  const reply = mock.hold("/orders", "text/plain");
  await app.open(await shop.addRequest("Orders"));
  await app.button("Send").click();
  await reply.write("the first half. ".repeat(20));
  await expect(app.progress()).toContainText("200 OK");

  await app.button("Cancel").click();
  await expect(app.outcome()).toContainText(/Cancelled.*200 OK/);
  await expect(app.field("Response body")).toContainText("the first half");
  await checkScreenOnTheWay(page, "cancelled");
  await reply.closed;
});

test("a body that breaks off shows the failure and what had arrived", async ({ app, page, shop, mock }) => {
  mock.on("/orders", (response) => {
    response.writeHead(200, { "Content-Length": 9999 });
    response.write("the first half. ".repeat(20), () => response.socket?.end());
  });
  await app.open(await shop.addRequest("Orders"));
  await app.send("Failed");
  await expect(app.outcome()).toContainText("200 OK");
  await expect(page.getByRole("alert")).toContainText("The response did not arrive in full");
  await expect(app.field("Response body")).toContainText("the first half");
  await checkScreenOnTheWay(page, "broken-off");
});

test("Escape cancels, unless something else takes it", async ({ app, page, shop, mock }) => {
  const stream = mock.hold("/orders", SSE);
  await app.open(await shop.addRequest("Orders"));
  await app.button("Send").click();
  await expect(app.progress()).toContainText("Streaming");

  async function escapeFrom(role: "menu" | "dialog" | "listbox") {
    await expect(page.getByRole(role).first()).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByRole(role)).toHaveCount(0);
  }

  await app.button("Method: GET").click();
  await escapeFrom("menu");
  await app.treeAction("Orders", "Rename");
  await escapeFrom("dialog");
  await app.field("URL").focus();
  await page.keyboard.press("End");
  await page.keyboard.type("{{");
  await escapeFrom("listbox");

  await stream.write("data: still open\n\n");
  await expect(app.messages()).toContainText(["still open"]);
  await expect(app.progress()).toContainText("Streaming");
  await page.keyboard.press("Escape");
  await expect(app.outcome()).toContainText("Cancelled");
});

test("a cancel before the server has named the execution still ends it", async ({ app, page, shop, mock }) => {
  mock.hold("/orders");
  await app.open(await shop.addRequest("Orders", { settings: { timeoutMs: 120_000 } }));
  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route("**/execute", (route) => resolve(() => route.continue()));
  });
  await app.button("Send").click();
  const release = await held;
  await app.button("Cancel").click();
  await expect(app.progress()).toContainText("Cancelling");

  await release();
  await expect(app.outcome()).toContainText("Cancelled");
});

test("a cancel while Send waits for its preview sends nothing", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Orders"));
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/preview", (route) => released.then(() => route.continue()));
  await app.fill("URL", "{{baseUrl}}/withdrawn");
  await app.button("Send").click();
  await app.button("Cancel").click();
  await expect(page.locator(".toast")).toContainText("Nothing was sent");

  release();
  await expect(app.outlook()).toContainText("/withdrawn");
  await app.fill("URL", "{{baseUrl}}/meant");
  await app.send();
  expect(mock.received.map(({ url }) => url)).toEqual(["/meant"]);
});

test("a double click sends once, also if the response comes between its clicks", async ({ app, page, shop, mock }) => {
  const reply = mock.hold("/orders");
  await app.open(await shop.addRequest("Orders"));
  await app.button("Send").dblclick();
  await reply.end("first");
  await expect(app.outcome()).toContainText("200 OK");

  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(app.field("Response body")).toHaveText("first");
  await app.fill("URL", "{{baseUrl}}/next");
  await app.send();
  expect(mock.received.map(({ url }) => url)).toEqual(["/orders", "/next"]);
});

test("a stream goes on behind another request, and a sign-out ends it", async ({ app, page, api, shop, mock }) => {
  const stream = mock.hold("/orders", SSE);
  const request = await shop.addRequest("Feed", { settings: { timeoutMs: 120_000 } });
  await shop.addRequest("Other", { url: "{{baseUrl}}/other" });
  await app.open(request);
  await app.button("Send").click();
  await stream.write("data: one\n\n");
  await expect(app.messages()).toHaveCount(1);

  await app.treeItem("Other").click();
  await expect(app.heading()).toHaveText("Other");
  await expect(app.treeItem("Feed")).toHaveAccessibleDescription(/under way/);
  await stream.write("data: two\n\n");
  await app.send();
  await app.treeItem("Feed").click();
  await expect(app.messages()).toContainText(["one", "two"]);

  await page.getByRole("button", { name: /^Account/ }).click();
  await app.choose("Sign out");
  await expect(app.heading()).toHaveText("Sign in to hushpost");
  await expect
    .poll(() => api.list(`/requests/${request.id}/executions`))
    .toMatchObject([{ error: { code: "cancelled" } }]);
});

test("a sign-out in another tab does not ask about a send", async ({ app, page, shop, mock }) => {
  mock.hold("/orders", SSE);
  const request = await shop.addRequest("Feed", { settings: { timeoutMs: 120_000 } });
  await app.open(request);
  await app.button("Send").click();
  await expect(app.progress()).toContainText("Streaming");
  page.on("dialog", (dialog) => dialog.dismiss());

  const elsewhere = new App(await page.context().newPage());
  await elsewhere.open(request);
  await elsewhere.page.getByRole("button", { name: /^Account/ }).click();
  await elsewhere.choose("Sign out");
  await expect(page).toHaveURL("/sign-in");
});

test("a fourth send in one browser is refused until another has ended", async ({ app, page, shop, mock }) => {
  const settings = { timeoutMs: 120_000 };
  const addFeed = (name: string) => {
    mock.hold(`/${name}`, SSE);
    return shop.addRequest(name, { url: `{{baseUrl}}/${name}`, settings });
  };
  const elsewhere = new App(await page.context().newPage());
  await elsewhere.open(await addFeed("One"));
  await elsewhere.button("Send").click();
  await expect(elsewhere.progress()).toContainText("Streaming");

  await addFeed("Two");
  await addFeed("Three");
  await app.open(await shop.addRequest("Orders"));
  for (const name of ["Two", "Three"]) {
    await app.treeItem(name).click();
    await expect(app.heading()).toHaveText(name);
    await app.button("Send").click();
    await expect(app.progress()).toContainText("Streaming");
  }

  await app.treeItem("Orders").click();
  await expect(app.outlook()).toContainText("/orders");
  await app.button("Send").click();
  await expect(app.dialog()).toContainText("A browser can follow 3 sends at once");
  await checkScreenOnTheWay(page, "too-many");
  await app.press("Cancel Two");
  await expect(app.dialog().getByRole("listitem")).toHaveText([/Three/]);
  await app.submit("Done");
  await app.send();
  expect(mock.received.map(({ url }) => url)).toEqual(["/One", "/Two", "/Three", "/orders"]);
});

test.describe("a send that nobody could see any more", () => {
  const settings = { timeoutMs: 120_000 };

  test("a stream ends when its request is deleted", async ({ app, page, api, shop, mock }) => {
    const stream = mock.hold("/orders", SSE);
    const request = await shop.addRequest("Feed", { settings });
    await app.open(request);
    await app.button("Send").click();
    await expect(app.progress()).toContainText("Streaming");

    await api.call("DELETE", `/requests/${request.id}`);
    await stream.closed;
    await expect(page.getByText("The request “Feed” was deleted")).toBeVisible();
    await app.button("Restore from the bin").click();
    await expect(app.outcome()).toContainText("Cancelled");
  });

  test("a stream that begins after its request was deleted ends too", async ({ app, page, api, shop, mock }) => {
    const arrived = new Promise<ServerResponse>((resolve) => mock.on("/orders", resolve));
    const request = await shop.addRequest("Feed", { settings });
    await app.open(request);
    await app.button("Send").click();
    const response = await arrived;

    await api.call("DELETE", `/requests/${request.id}`);
    await expect(page.getByText("The request “Feed” was deleted")).toBeVisible();
    response.setHeader("Content-Type", SSE).flushHeaders();
    await once(response, "close");
  });

  test("a socket closes when its project is deleted", async ({ app, api, shop, mock }) => {
    await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, settings }));
    await app.button("Connect").click();
    await expect(app.progress()).toContainText("Connected");

    await api.call("DELETE", `/projects/${shop.project.id}`);
    await expect.poll(() => mock.peers[0]?.socket.readyState).toBe(WebSocket.CLOSED);
  });

  test("a reload asks first, ends a stream and lets a plain send go on", async ({ app, page, api, shop, mock }) => {
    mock.hold("/orders", SSE);
    const payment = mock.hold("/pay");
    const feed = await shop.addRequest("Feed", { settings });
    const pay = await shop.addRequest("Pay", { url: "{{baseUrl}}/pay", settings });
    await app.open(pay);
    await app.button("Send").click();
    await expect.poll(() => mock.received).toHaveLength(1);
    await app.treeItem("Feed").click();
    await expect(app.heading()).toHaveText("Feed");
    await app.button("Send").click();
    await expect(app.progress()).toContainText("Streaming");

    const asked: string[] = [];
    page.on("dialog", (dialog) => {
      asked.push(dialog.type());
      void dialog.accept();
    });
    await page.reload();
    expect(asked).toEqual(["beforeunload"]);
    await expect
      .poll(() => api.list(`/requests/${feed.id}/executions`))
      .toMatchObject([{ error: { code: "cancelled" } }]);

    await payment.end("paid");
    await expect.poll(() => api.list(`/requests/${pay.id}/executions`)).toMatchObject([{ outcome: "completed" }]);
  });
});

test("a send that a new role ends does not read as a lost connection", async ({ colleague, api, shop, mock }) => {
  await colleague.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, settings: { timeoutMs: 120_000 } }));
  await colleague.button("Connect").click();
  await expect(colleague.progress()).toContainText("Connected");

  const [member] = await api.list(`/workspaces/${shop.workspace.id}/members`);
  await api.call("PUT", `/workspaces/${shop.workspace.id}/members/${member?.userId}`, { role: "viewer" });
  await expect(colleague.page.locator(".toast")).toContainText("Your role in this workspace has changed");
  await expect(colleague.outcome()).toContainText("Disconnected");
  await expect(colleague.region("Result")).not.toContainText("was lost");
  await checkScreenOnTheWay(colleague.page, "new-role");
});

test.describe("on a network that breaks", () => {
  test.use({ latencyMs: 2 });

  test("the result is recovered from history", async ({ app, page, shop, mock, network }) => {
    const stream = mock.hold("/orders", SSE);
    await app.open(await shop.addRequest("Feed", { settings: { timeoutMs: 120_000 } }));
    await app.button("Send").click();
    await stream.write("data: before\n\n");
    await expect(app.messages()).toHaveCount(1);

    network.cut();
    await expect(page.getByRole("alert")).toContainText("The connection to the hushpost server was lost");
    await expect(app.messages()).toContainText(["before"]);
    await checkScreenOnTheWay(page, "lost");
    await stream.end("data: after\n\n");
    network.mend();
    await expect(app.outcome()).toContainText("200 OK");
    await expect(app.messages()).toContainText(["before", "after"]);
    await expect(app.region("Result")).toContainText("This result is from history");
  });

  test("a result that cannot be found says so, and Send works again", async ({ app, page, shop, mock, network }) => {
    const stream = mock.hold("/orders", SSE);
    await app.open(await shop.addRequest("Feed"));
    await app.button("Send").click();
    await stream.write("data: before\n\n");
    await expect(app.messages()).toHaveCount(1);

    network.cut();
    await expect(app.progress()).toContainText("Looking in history");
    await app.button("Cancel").click();
    await expect(page.getByRole("alert")).toContainText("its result was not found");
    await expect(app.messages()).toContainText(["before"]);

    network.mend();
    await app.fill("URL", "{{baseUrl}}/next");
    await app.send();
  });
});
