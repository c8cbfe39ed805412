import type { Route } from "@playwright/test";
import type { App } from "./support/app";
import { COMPLETION } from "./support/completion";
import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const settings = { timeoutMs: 120_000 };

async function connect(app: App) {
  await app.button("Connect").click();
  await expect(app.progress()).toContainText("Connected");
}

async function compose(app: App, text: string, key = "Enter") {
  await app.fill("Message to send", text);
  await app.page.keyboard.press(key);
}

test("saved messages are previewed and sent, and Disconnect is no failure", async ({ app, page, api, shop, mock }) => {
  await api.define(shop.project, "key", "fake-socket-key", { secret: true });
  const request = await shop.addRequest("Chat", { settings });
  await app.open(request, "body");
  await app.fill("URL", `${mock.webSocketUrl}/chat`);
  await expect(app.region("Request").getByRole("tab", { name: "Body" })).toBeHidden();
  await app.fill("Message 1 text", '{"hello":"{{stage}}","key":"{{key}}"}');
  await app.fill("Message 2 text", "not this one");
  await page.getByRole("checkbox", { name: "Message 2 enabled" }).uncheck();
  await expect(app.name("key")).toHaveAttribute("data-state", "secret");
  await expect(app.region("What will be sent")).toContainText('Message 1{"hello":"staging","key":"********"}');
  await expect(app.region("What will be sent")).not.toContainText("not this one");
  await app.save();
  await expect(app.treeItem("Chat")).toContainText("WS");
  await checkScreenOnTheWay(page, "websocket-preview");

  await app.button("Connect").dblclick();
  await expect(app.messages()).toContainText(['"key":"********"', 'echo: {"hello":"staging","key":"********"}']);
  await expect(app.messages().first().getByRole("img", { name: "Sent" })).toBeVisible();
  await app.button("Message 2 send now").click();
  await expect(app.messages().last()).toContainText("echo: not this one");
  mock.peers[0]?.socket.send(Buffer.from([0, 255, 1, 254]));
  await expect(app.messages().last()).toContainText("Binary, 4 B");
  await checkScreenOnTheWay(page, "websocket-open");

  await app.button("Disconnect").click();
  await expect(app.outcome()).toContainText("Disconnected");
  await expect(app.region("Result").locator(".tone-bad")).toHaveCount(0);
  await expect(app.messages()).toHaveCount(5);
  await checkScreenOnTheWay(page, "websocket-closed");
  expect(mock.peers).toMatchObject([{ received: ['{"hello":"staging","key":"fake-socket-key"}', "not this one"] }]);

  await app.tab("History");
  await expect(page.getByRole("list", { name: "History" })).toContainText(/Closed.*WS/);
  await app.tab("Versions");
  await expect(app.region("Result")).toContainText("Message");
});

test("the composer sends in order, saves a message, and tells of the host's close", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  await api.define(shop.project, "socketUrl", mock.webSocketUrl);
  const request = await shop.addRequest("Chat", { url: "{{socketUrl}}/chat", settings });
  await app.open(request);
  await connect(app);
  await compose(app, "one");
  await compose(app, "two", "ControlOrMeta+Enter");
  await page.keyboard.type("{{sta");
  await expect(page.locator(COMPLETION)).toHaveText(/^stage/);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("three");
  await page.keyboard.press("Enter");
  await expect.poll(() => mock.peers).toMatchObject([{ received: ["one", "two", "staging\nthree"] }]);

  await app.button("Add the last message to the request").click();
  await app.save();
  expect(await api.get(`/requests/${request.id}`)).toMatchObject({ messages: [{ text: "{{stage}}\nthree" }] });

  await app.fill("Message to send", "half typed");
  mock.peers[0]?.socket.close(4001, "Goodbye");
  await expect(app.region("Result")).toContainText("The host closed the connection with code 4001: Goodbye");
  await expect(app.region("Result").getByText(/closed the/)).toHaveCount(1);
  await expect(app.field("Message to send")).toHaveText("half typed");
  await expect(app.button("Send message")).toBeDisabled();
  expect(await app.storage()).not.toContain("half typed");
});

test("a refused message is not lost", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, messages: [{ text: "hello" }], settings }));
  await connect(app);
  await compose(app, "hi {{nobody}}!");
  await expect(page.getByRole("alert")).toContainText(/Not sent.*nobody/);
  await expect(page.getByRole("alert")).not.toContainText("was not sent");
  await expect(app.field("Message to send")).toHaveText("hi {{nobody}}!");

  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route("**/messages", (route) => resolve(() => route.abort()), { times: 1 });
  });
  await compose(app, "dropped on the way");
  const fail = await held;
  await page.keyboard.insertText("typed meanwhile");
  await fail();
  await expect(page.getByRole("alert")).toContainText(/may have been sent.*dropped on the way/);
  await checkScreenOnTheWay(page, "websocket-unsent");

  await page.keyboard.press("Enter");
  await app.button("Edit").click();
  await app.button("Send message").click();
  await expect.poll(() => mock.peers).toMatchObject([{ received: ["hello", "typed meanwhile", "dropped on the way"] }]);
});

test("a refused handshake is a failure, with the host's answer", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Chat", { url: `${mock.webSocketUrl}/locked` }));
  await app.button("Connect").click();
  await expect(app.outcome()).toContainText(/Failed.*401/);
  await expect(page.getByRole("alert")).toContainText("WebSocket");
  await expect(app.field("Response body")).toHaveText("Unauthorized");
});

test("a runner confirms under a protected environment, and has no composer", async ({ app, api, shop, mock }) => {
  await api.patch(`/environments/${shop.staging.id}`, { protected: true });
  await app.signIn(await shop.addMember("runner"));
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, messages: [{ text: "hello" }], settings }));
  await expect(app.outlook()).toContainText("Protected");
  await app.button("Connect").click();
  await expect(app.dialog()).toContainText("WS ws://");
  await app.submit("Send");
  await expect(app.messages()).toContainText(["hello", "echo: hello"]);
  await expect(app.field("Message to send")).toBeHidden();
  await expect(app.button("Message 1 send now")).toBeHidden();
  await app.button("Disconnect").click();
  await expect(app.outcome()).toContainText("Disconnected");
});

test("edits to messages are merged, and kept without their credentials", async ({ app, page, api, shop, mock }) => {
  const request = await shop.addRequest("Chat", { url: mock.webSocketUrl });
  await app.open(request);
  await app.fill("Message 1 text", "undone");
  await app.button("Remove message 1").click();
  await expect(page.getByText("Unsaved", { exact: true })).toBeHidden();

  await app.fill("Message 1 text", '{"password":"fake-typed-password"}');
  await api.patch(`/requests/${request.id}`, { messages: [{ text: "theirs" }] });
  await expect(app.field("Message 1 text")).toHaveText("theirs");
  await expect.poll(() => app.storage()).toContain("TYPE_AGAIN");
  expect(await app.storage()).not.toContain("fake-typed-password");

  await app.fill("Message 1 text", "theirs, edited by me");
  await api.patch(`/requests/${request.id}`, { messages: [{ text: "theirs, edited by them" }] });
  await expect(page.getByRole("group", { name: /^Conflict: Message/ })).toContainText("edited by them");
  await checkScreenOnTheWay(page, "websocket-conflict");

  await app.button("Keep mine").click();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(app.field("Message 2 text")).toHaveText('{"password":"{{TYPE_AGAIN}}"}');
  await expect(app.field("Message 1 text")).toHaveText("theirs, edited by me");
  await expect(app.outlook()).toContainText("Credential missing");
});

test("an open socket says what it was opened with after the page has moved on", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  await api.patch(`/environments/${shop.production.id}`, { protected: true });
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, settings }));
  await app.pickEnvironment("Production");
  await expect(app.outlook()).toContainText(/Ready.*Protected/);
  await app.button("Connect").click();
  await app.submit("Send");
  await expect(app.progress()).toContainText("Connected");
  await expect(page.getByRole("alert")).toBeHidden();

  await app.pickEnvironment("Staging");
  await expect(app.outlook()).toHaveAttribute("aria-busy", "false");
  await expect(page.getByRole("group", { name: "Sent under" })).toHaveText("ProtectedProduction · From the server");
  await expect(page.getByRole("alert")).toHaveText(
    "This connection still uses Production. Connect again to use Staging.",
  );
  await checkScreenOnTheWay(page, "websocket-kept");

  await app.fill("Message to send", "wipe {{stage}}");
  await app.name("stage").hover();
  await expect(app.card("stage").locator(".name-value")).toHaveText("production");
  await expect(app.card("stage").getByRole("button", { name: "Override once" })).toBeHidden();

  await app.tab("Preview");
  await expect(app.region("Request").getByRole("alert")).toContainText("still uses Production");
  await app.button("Disconnect").click();
  await expect(page.getByRole("alert")).toBeHidden();
  await connect(app);
  await expect(page.getByRole("group", { name: "Sent under" })).toHaveText("Staging · From the server");

  await app.sendFrom("My machine");
  await expect(app.region("Result").getByRole("alert")).toContainText(
    "Connect again to use the route from your machine.",
  );
});

test("a quiet socket tells when it closes, and has no size", async ({ app, shop, mock }) => {
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, settings }));
  await connect(app);
  await expect(app.region("Result")).toContainText("Closes after 120 s of silence. Settings");
  await app.button("Disconnect").click();
  await expect(app.outcome()).toContainText("Disconnected");
  await expect(app.outcome()).not.toContainText("2 B");
});

test("a refusal's notice does not outlive its connection", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, settings }));
  await connect(app);
  await compose(app, "hi {{nobody}}!");
  await expect(page.getByRole("alert")).toContainText("Not sent");
  await app.button("Disconnect").click();
  await connect(app);
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(app.field("Message to send")).toHaveText("hi {{nobody}}!");
});

test.describe("when the page loses the server", () => {
  test.use({ latencyMs: 1 });

  for (const arrives of [true, false]) {
    test(`a message that ${arrives ? "arrived" : "was lost"} is in doubt until the result is stored`, async ({
      app,
      page,
      api,
      shop,
      mock,
      network,
    }) => {
      const messages = [{ text: "hello" }];
      await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, messages, settings }));
      await connect(app);
      await expect(app.messages()).toHaveCount(2);

      const posted = new Promise<Route>((resolve) => void page.route("**/messages", resolve));
      await compose(app, "pay {{stage}}!");
      const route = await posted;
      network.cut();
      if (arrives) {
        const path = new URL(route.request().url()).pathname.replace("/api/v1", "");
        await api.post(path, { text: "pay {{stage}}!" });
        await expect.poll(() => mock.peers).toMatchObject([{ received: ["hello", "pay staging!"] }]);
      }
      await route.abort();

      const notice = page.getByRole("form", { name: "Composer" }).getByRole("alert");
      await expect(notice).toContainText(/may have been sent.*pay/);
      await expect(app.field("Message to send")).not.toContainText("pay");

      network.mend();
      mock.peers[0]?.socket.close(1000);
      await expect(app.outcome()).toContainText("101");
      await expect(notice).toHaveText(arrives ? [] : [/^Not sent/]);
    });
  }
});

test("the focus stays at hand when a message is sent and when the socket closes", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, settings }));
  await connect(app);
  await app.fill("Message to send", "one");
  await app.button("Send message").press("Enter");
  await expect(app.field("Message to send")).toBeFocused();
  await expect(app.messages()).toHaveCount(2);

  await app.messageList().focus();
  mock.peers[0]?.socket.close(1000);
  await expect(app.outcome()).toContainText("101");
  await expect(app.messageList()).toBeFocused();

  await connect(app);
  const joinedText = page.getByRole("radio", { name: "Joined text" });
  await joinedText.click();
  mock.peers[1]?.socket.close(1000);
  await expect(app.outcome()).toContainText("101");
  await expect(joinedText).toBeFocused();
});

test("Cancel hands the focus to Send", async ({ app, shop, mock }) => {
  mock.hold("/orders", "text/event-stream");
  await app.open(await shop.addRequest("Orders", { settings }));
  await app.button("Send").click();
  await expect(app.progress()).toContainText("Streaming");
  await app.button("Cancel").press("Enter");
  await expect(app.outcome()).toContainText("Cancelled");
  await expect(app.button("Send")).toBeFocused();
});
