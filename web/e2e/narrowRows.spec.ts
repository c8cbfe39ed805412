import { checkScreenOnTheWay } from "./support/screens";
import { expect, test } from "./support/test";

const READABLE_WIDTH = 110;

for (const width of [390, 1280]) {
  test(`the fields of a request's tables are wide enough to read at ${width} px`, async ({ app, page, shop }) => {
    await page.setViewportSize({ width, height: 844 });
    const request = await shop.addRequest("Upload", {
      method: "POST",
      headers: [{ name: "Idempotency-Key", value: "1" }],
      body: { type: "multipart", fields: [{ name: "stage", value: "{{stage}}" }] },
      captures: [{ name: "total", from: "json", expr: "$.total" }],
      assertions: [{ from: "json", expr: "$.total", op: "gt", value: 5 }],
    });
    await app.open(request);

    for (const { tab, field } of [
      { tab: "Headers", field: "Header 1 value" },
      { tab: "Body", field: "Part 1 value" },
      { tab: "Captures", field: "Capture 1 expression" },
      { tab: "Tests", field: "Assertion 1 expression" },
    ]) {
      await app.tab(tab, "Request");
      const box = await app.field(field).boundingBox();
      expect.soft(box?.width, field).toBeGreaterThan(READABLE_WIDTH);
      await checkScreenOnTheWay(page, `rows-${tab.toLowerCase()}-${width}`);
    }
  });
}
