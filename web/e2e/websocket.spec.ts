import type { App } from "./support/app";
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
  await expect(page.getByRole("option", { name: /^stage/ })).toBeVisible();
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
  await expect(app.field("Message to send")).toHaveText("half typed");
  await expect(app.button("Send message")).toBeDisabled();
  expect(await app.storage()).not.toContain("half typed");
});

test("a refused message is not lost", async ({ app, page, shop, mock }) => {
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, messages: [{ text: "hello" }], settings }));
  await connect(app);
  await compose(app, "hi {{nobody}}!");
  await expect(page.getByRole("alert")).toContainText(/Not sent.*nobody/);
  await expect(app.field("Message to send")).toHaveText("hi {{nobody}}!");

  const held = new Promise<() => Promise<void>>((resolve) => {
    void page.route("**/messages", (route) => resolve(() => route.abort()), { times: 1 });
  });
  await compose(app, "dropped on the way");
  const fail = await held;
  await page.keyboard.insertText("typed meanwhile");
  await fail();
  await expect(page.getByRole("alert")).toContainText(/did not answer.*dropped on the way/);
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
