import { expect, test } from "vitest";
import { readXml } from "./readXml";

const read = (body: string, filter = "") => readXml({ body, filter, isFormatted: true, format: "xml" });

function valueAt(body: string, near: string, filter = "") {
  const { view, valueAt } = read(body, filter);
  return valueAt(view.text.indexOf(near) + 1);
}

test.each([
  {
    name: "elements",
    body: `<?xml version="1.0"?><a><!--c--><b x='>'>1.10</b><c><d/></c></a>`,
    text: `<?xml version="1.0"?>\n<a>\n  <!--c-->\n  <b x='>'>1.10</b>\n  <c>\n    <d/>\n  </c>\n</a>`,
  },
  { name: "other indents", body: "<a>\r\n\t<b/>\r\n</a>\r\n", text: "<a>\n  <b/>\n</a>" },
  {
    name: "space in text",
    body: "<a><b> x\n&amp; </b><c>\n</c></a>",
    text: "<a>\n  <b> x\n&amp; </b>\n  <c>\n</c>\n</a>",
  },
  { name: "mixed content", body: "<p>a<b><i>c</i></b></p>", text: "<p>a<b><i>c</i></b></p>" },
  { name: "a space between words", body: "<p><b>a</b> <i>c</i></p>", text: "<p><b>a</b> <i>c</i></p>" },
  { name: "CDATA", body: "<a><![CDATA[<b><c/></b>]]></a>", text: "<a><![CDATA[<b><c/></b>]]></a>" },
  { name: "kept space", body: '<a xml:space="preserve"><b/></a>', text: '<a xml:space="preserve"><b/></a>' },
  {
    name: "a document type",
    body: '<!DOCTYPE a [<!ENTITY e "]>">]><a><b>&e;</b></a>',
    text: '<!DOCTYPE a [<!ENTITY e "]>">]>\n<a>\n  <b>&e;</b>\n</a>',
  },
])("XML with $name is indented without a change to its text", ({ body, text }) => {
  expect(read(body).view).toEqual({ text });
});

test.each(["<a><b></a>", "Bad gateway", "<a/><b/>"])("%j is left as it came", (body) => {
  expect(read(body).view).toEqual({ text: body, isInvalid: true });
});

const SHOP = `<s:shop xmlns:s="urn:shop" xmlns:t="urn:tax">
  <item id="1" t:id="taxed" s:id="stocked">1.10</item>
  <t:item>other</t:item>
  <item t:rate="high">12345678901234567890</item>
  <box xmlns="urn:box"><lid>a &amp; b</lid></box>
</s:shop>`;

test.each([
  { filter: "//item/text()", text: "1.10\n12345678901234567890", found: 2 },
  { filter: "//item/@t:rate", text: "high", found: 1 },
  { filter: "//t:item", text: '<t:item xmlns:t="urn:tax">other</t:item>', found: 1 },
  { filter: "count(/s:shop/*)", text: "4", found: 1 },
  { filter: "//nothing", text: "", found: 0 },
])("$filter gives its matches", ({ filter, text, found }) => {
  expect(read(SHOP, filter).view).toEqual({ text, matches: { found, shown: found } });
});

test.each([
  { filter: "//item[", message: /^This is not a valid XPath at character \d\.$/ },
  { filter: "//x:item", message: /^This XPath cannot be used\. The prefix x could not be resolved\.$/ },
])("$filter is refused with its cause", ({ filter, message }) => {
  expect(() => read(SHOP, filter)).toThrow(message);
});

test.each([
  { near: "1.10", text: "1.10", path: "/item[1]" },
  { near: '"1"', text: "1", path: "/item[1]/@id" },
  { near: "taxed", text: "taxed", path: "/item[1]/@*[local-name()='id' and namespace-uri()='urn:tax']" },
  { near: "other", text: "other", path: "/*[local-name()='item'][2]" },
  { near: "high", text: "high", path: "/item[2]/@*[local-name()='rate']" },
  { near: "a &amp;", text: "a & b", path: "/*[local-name()='box']/*[local-name()='lid']" },
])("the path of $text leads back to it", ({ near, text, path }) => {
  const whole = `/*[local-name()='shop']${path}`;

  expect(valueAt(SHOP, near)).toMatchObject({ text, path: whole });
  expect(read(SHOP, `${whole}/string()`).view.text).toBe(text);
});

test("a value among matches has its path in the whole body", () => {
  const body = "<a><b><c>one</c></b><b><c>two</c></b></a>";
  expect(valueAt(body, "two", "//b")?.path).toBe("/a/b[2]/c");
});
