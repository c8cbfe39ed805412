import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const SSE = "text/event-stream";

const chunk = (content: string) =>
  `data: ${JSON.stringify({ model: "fake-1", choices: [{ delta: { content } }] })}\n\n`;

/** Lines of NDJSON that count from `first` to `last`. */
function numbered(first: number, last: number) {
  const numbers = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return numbers.map((number) => `{"response":"word${number} "}\n`).join("");
}

test("events are listed as they come, filtered and formatted, and again from history", async ({
  app,
  page,
  api,
  shop,
  mock,
}) => {
  const stream = mock.hold("/orders", SSE);
  await api.define(shop.project, "key", "fake-stream-key", { secret: true });
  await app.open(await shop.addRequest("Feed", { headers: [{ name: "X-Api-Key", value: "{{key}}" }] }));
  await app.button("Send").click();
  await stream.write('event: order\nid: 7\ndata: {"id":12345678901234567890,"price":1.10}\n\n');
  await expect(app.messages()).toHaveText([/\d\.\d{3} s.*order.*#7.*12345678901234567890/]);
  await stream.write("data: <b>bold</b> fake-stream-key\n\n");
  await expect(app.messages().last()).toContainText("<b>bold</b> ********");

  await app.messages().first().click();
  await expect(app.field("Message")).toContainText(/"id": 12345678901234567890,\s*"price": 1.10/);
  await checkScreenOnTheWay(page, "stream");
  await page.keyboard.press("ArrowDown");
  await expect(app.field("Message")).toHaveText("<b>bold</b> ********");

  const filter = page.getByRole("searchbox", { name: "Filter messages" });
  await filter.fill("nowhere");
  await expect(page.getByText("No message holds that.")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.messages()).toHaveCount(2);
  await filter.fill("ORDER");
  await stream.end("event: order\ndata: last\n\n");
  await expect(app.outcome()).toContainText("200 OK");
  await expect(app.messages()).toContainText(["#7", "last"]);

  await page.reload();
  await app.tab("History");
  await page.getByRole("list", { name: "History" }).getByRole("link").click();
  await expect(app.messages()).toContainText(["#7", "********", "last"]);
  await checkScreenOnTheWay(page, "stream-in-history");
});

test("a runner reads one field of each message as running text", async ({ app, page, shop, mock }) => {
  const stream = mock.hold("/orders", SSE);
  await app.signIn(await shop.addMember("runner"));
  await app.open(await shop.addRequest("Chat"));
  await app.button("Send").click();
  await page.getByRole("radio", { name: "Joined text" }).click();
  await stream.write(chunk("Hello") + chunk(", <i>wor"));
  await expect(app.region("Joined text")).toHaveText("Hello, <i>wor");
  await expect(page.getByLabel("Field to join")).toHaveValue("choices[0].delta.content");
  await expect(page.getByText("A secret that is spread over several messages is not masked.")).toBeVisible();
  await checkScreenOnTheWay(page, "joined-text");

  await stream.end(chunk("ld</i>") + "data: [DONE]\n\n");
  await expect(app.outcome()).toContainText("200 OK");
  await expect(app.region("Joined text")).toHaveText("Hello, <i>world</i>");
  await page.getByLabel("Field to join").selectOption("model");
  await expect(app.region("Joined text")).toHaveText("fake-1fake-1fake-1");
});

test("a long stream follows its end until the user scrolls up, with few rows on the page", async ({
  app,
  page,
  shop,
  mock,
}) => {
  const stream = mock.hold("/orders", "application/x-ndjson");
  const row = (number: number) => app.messages().filter({ hasText: `"word${number} "` });
  await app.open(await shop.addRequest("Feed", { settings: { timeoutMs: 120_000 } }));
  await app.button("Send").click();
  await stream.write(numbered(1, 10_000));
  await expect(row(10_000)).toBeInViewport();
  expect(await app.messages().count()).toBeLessThan(100);

  await app.messageList().press("Home");
  await expect(row(1)).toBeInViewport();
  await stream.write(numbered(10_001, 10_100));
  await expect(page.getByRole("tab", { name: /^Messages/ })).toContainText("10,100");
  await expect(row(1)).toBeInViewport();

  await app.button("Follow the end").click();
  await stream.write(numbered(10_101, 10_200));
  await expect(row(10_200)).toBeInViewport();

  await page.getByRole("radio", { name: "Joined text" }).click();
  await stream.write(numbered(10_201, 10_201) + '{"response":"\\nThe end"}\n');
  await expect(app.region("Joined text")).toContainText("word10201 The end");
  const belowView = await app
    .region("Joined text")
    .evaluate((pane) => pane.scrollHeight - pane.scrollTop - pane.clientHeight);
  expect(belowView).toBeLessThan(2);
  await page.getByRole("radio", { name: "List" }).click();

  await app.messageList().hover();
  await page.mouse.wheel(0, -28 * 100);
  await expect(row(10_095)).toBeInViewport();
  await stream.end(numbered(10_202, 10_300));
  await expect(app.outcome()).toContainText("200 OK");
  await expect(row(10_095)).toBeInViewport();
});

test("a stream that falls silent names the setting that ended it", async ({ app, page, shop, mock }) => {
  mock.on("/orders", (response) => response.setHeader("Content-Type", SSE).write("data: only this\n\n"));
  await app.open(await shop.addRequest("Feed", { settings: { timeoutMs: 2_000 } }));
  await app.send("Failed");
  await expect(page.getByRole("alert")).toContainText("“Timeout in milliseconds” in the request's Settings");
  await expect(page.getByRole("alert")).toContainText("how long it may go on while nobody does");
  await expect(app.messages()).toContainText(["only this"]);
  await checkScreenOnTheWay(page, "silence");
});

test("a stream that ends at its message limit does not read as cut off", async ({ app, shop, mock }) => {
  mock.on("/orders", (response) => response.setHeader("Content-Type", SSE).write("data: a\n\ndata: b\n\ndata: c\n\n"));
  await app.open(await shop.addRequest("Feed", { settings: { closeAfter: 2 } }));
  await app.send();
  await expect(app.messages()).toHaveText([/a$/, /b$/]);
  await expect(app.region("Result")).not.toContainText("cut off");
});

test("a member who is removed during a stream gets its messages back only from history", async ({
  colleague,
  api,
  shop,
  mock,
}) => {
  const stream = mock.hold("/orders", SSE);
  await colleague.open(await shop.addRequest("Feed", { settings: { timeoutMs: 120_000 } }));
  await colleague.button("Send").click();
  await stream.write("data: for members\n\n");
  await expect(colleague.messages()).toHaveCount(1);

  const [member] = await api.list(`/workspaces/${shop.workspace.id}/members`);
  const membership = `/workspaces/${shop.workspace.id}/members/${member?.userId}`;
  await api.call("DELETE", membership);
  await expect(colleague.treeItem("Acme")).toBeHidden();
  await expect(colleague.page.getByText("for members")).toBeHidden();
  await api.call("PUT", membership, { role: "editor" });
  await expect(colleague.heading()).toHaveText("Feed");
  await colleague.tab("Response");
  // Only a response that was read from history has an age.
  await expect(colleague.outcome().getByRole("time")).toBeVisible();
});

test("Escape closes the selected message before it cancels the stream", async ({ app, page, shop, mock }) => {
  const stream = mock.hold("/orders", SSE);
  await app.open(await shop.addRequest("Feed", { settings: { timeoutMs: 120_000 } }));
  await app.button("Send").click();
  await stream.write("data: one\n\n");
  await app.messages().first().click();
  await app.field("Message").click();

  await page.keyboard.press("Escape");
  await expect(app.region("Selected message")).toBeHidden();
  await expect(app.messageList()).toBeFocused();
  await stream.write("data: two\n\n");
  await expect(app.messages()).toContainText(["one", "two"]);
  await expect(app.progress()).toContainText("Streaming");

  await page.keyboard.press("Escape");
  await expect(app.outcome()).toContainText("Cancelled");
});

test("a low pane shows new messages beside the selected one", async ({ app, page, shop, mock }) => {
  await page.setViewportSize({ width: 900, height: 650 });
  await app.open(await shop.addRequest("Chat", { url: mock.webSocketUrl, settings: { timeoutMs: 120_000 } }));
  await app.button("Connect").click();
  await expect(app.progress()).toContainText("Connected");
  mock.peers[0]?.socket.send("first");
  await app.messages().first().click();

  mock.peers[0]?.socket.send("second");
  await expect(app.messages().filter({ hasText: "second" })).toBeInViewport({ ratio: 0.9 });
  await expect(app.field("Message").getByText("first")).toBeInViewport();
  await checkScreenOnTheWay(page, "low-pane");
});
