import { expect, test } from "vitest";
import { formatOf } from "./mediaTypes";

test.each([
  { type: "application/problem+json", body: "{}", format: "json" },
  { type: "application/x-ndjson", body: "{}", format: "jsonLines" },
  { type: "application/jsonl", body: "{}", format: "jsonLines" },
  { type: "application/soap+xml", body: "<a/>", format: "xml" },
  { type: "text/html", body: "<a/>", format: "html" },
  { type: "text/plain", body: "{}", format: "text" },
  { type: "", body: " [1]", format: "json" },
  { type: "", body: '<?xml version="1.0"?><a/>', format: "xml" },
])("$body as “$type” is read as $format", ({ type, body, format }) => {
  expect(formatOf(type, body)).toBe(format);
});
