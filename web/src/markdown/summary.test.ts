import { expect, test } from "vitest";
import { summaryOf } from "./summary";

test.each([
  ["# Pets\n\nSee **the** [guide](https://example.com) on `pet_id`.", "Pets See the guide on pet_id."],
  ["<p>One<br/><b>two</b></p>", "One two"],
  ["Bearer <token>", "Bearer <token>"],
])("sums up %j", (markdown, summary) => {
  expect(summaryOf(markdown)).toBe(summary);
});
