import { expect, test } from "vitest";
import { unfilledSlots } from "./pathSlots";

test("each segment without a row is offered once", () => {
  expect(unfilledSlots("http://example.test:80/:a/:b/:a/:?c=/:d", [{ name: ":b" }])).toEqual(["a"]);
});

test.each(["/:id.json", "/:id:cancel"])("the row id fills %s, so no other is offered", (path) => {
  expect(unfilledSlots(path, [{ name: "id" }])).toEqual([]);
  expect(unfilledSlots(path, [{ name: "i" }])).toEqual([path.slice(2)]);
});
