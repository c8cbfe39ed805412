import { expect, test } from "vitest";
import { hasContents, titleOfScratch } from "./contents";

test.each([
  ["", "Scratch request"],
  ["{{baseUrl}}/orders/7?token=fake-token", "/orders/7"],
  ["https://me:fake-password@api.example.test", "api.example.test"],
])("a scratch request to '%s' is called '%s'", (url, title) => {
  expect(titleOfScratch({ url })).toBe(title);
});

test("the environments that a scratch request starts with are no contents", () => {
  expect(hasContents({ projectEnvironmentId: "staging" })).toBe(false);
  expect(hasContents({ method: "POST" })).toBe(true);
});
