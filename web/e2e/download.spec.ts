import { readFile } from "node:fs/promises";
import { expect, test } from "./support/test";

const cases = [
  {
    title: "Latin-1 text",
    type: "text/csv; charset=iso-8859-1",
    disposition: 'attachment; filename="prices.csv"',
    fileName: "prices.csv",
    bytes: Buffer.from("café;3\r\n", "latin1"),
  },
  {
    title: "JSON that is shown formatted",
    type: "application/json",
    disposition: "attachment; filename*=UTF-8''M%C3%A4rz.json",
    fileName: "März.json",
    bytes: Buffer.from('{"price":1.10,  "note":"\\u00e9"}'),
  },
  {
    title: "a binary body",
    type: "application/pdf",
    disposition: "attachment; filename=invoice.pdf",
    fileName: "invoice.pdf",
    bytes: Buffer.from([0x25, 0x50, 0x00, 0xff, 0xfe]),
  },
];

for (const { title, type, disposition, fileName, bytes } of cases) {
  test(`${title} downloads with the target's bytes and file name`, async ({ app, page, shop, mock }) => {
    const headers = { "Content-Type": type, "Content-Disposition": disposition };
    mock.on("/orders", (response) => response.writeHead(200, headers).end(bytes));
    await app.open(await shop.addRequest("Export"));
    await app.send();

    const started = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download the body" }).click();
    const download = await started;

    expect(download.suggestedFilename()).toBe(fileName);
    expect(await readFile(await download.path())).toEqual(bytes);
  });
}
