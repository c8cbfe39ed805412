import { expect, test } from "vitest";
import { wordsFor } from "./errorWords";

test("only the browser's own errors are put in other words", () => {
  expect(wordsFor(new Error("The file is empty."))).toBe("The file is empty.");
  expect(wordsFor(new TypeError("Failed to fetch"))).toMatch(/^Something went wrong in this page/);
  expect(wordsFor(new DOMException("Write permission denied.", "NotAllowedError"))).toMatch(/^The browser did not/);
});
