import { expect, test } from "vitest";
import { readDataRows } from "./dataRows";

function rowsOf(text: string) {
  return readDataRows(text).map((cells) => Object.fromEntries(cells.map(({ name, value }) => [name, value])));
}

test.each([
  ["a quoted separator", 'id,name\n0042,"a,b;c"\n'],
  ["semicolons and blank rows", 'id;name\r\n\r\n0042;"a,b;c"\r\n;\r\n\r\n'],
  ["tabs and padding", "\n id \tname\t\n0042\ta,b;c\t"],
  ["a line that names the separator", 'sep=;\rid;name\r0042;"a,b;c"'],
  ["a space after each separator", "id| name\n0042| a,b;c"],
  ["spaces around quotes", '"id", "name"\n"0042" , "a,b;c" \n'],
  ["JSON", ' [{"id": "0042", "name": "a,b;c"}]'],
])("a file with %s has the server's rows", (_, text) => {
  expect(rowsOf(text)).toEqual([{ id: "0042", name: "a,b;c" }]);
});

test("a quoted value may span lines and hold quotes", () => {
  expect(rowsOf('a,b\r\n1,"x,\n""y"""\r\n2,z')).toEqual([
    { a: "1", b: 'x,\n"y"' },
    { a: "2", b: "z" },
  ]);
});

test("a quote inside a bare value is text", () => {
  expect(rowsOf('size\n5" nail\n6" nail')).toEqual([{ size: '5" nail' }, { size: '6" nail' }]);
});

test("a quoted empty value is a row, and a blank line is none", () => {
  expect(rowsOf('q\na\n""\n\nb\n')).toEqual([{ q: "a" }, { q: "" }, { q: "b" }]);
});

test("only the header row decides the separator", () => {
  expect(rowsOf("a;b\r1,5;2,5,0\r")).toEqual([{ a: "1,5", b: "2,5,0" }]);
});

test("a short row lacks its last names", () => {
  expect(rowsOf("a,b\nx")).toEqual([{ a: "x" }]);
});
