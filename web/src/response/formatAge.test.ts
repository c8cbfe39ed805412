import { expect, test } from "vitest";
import { formatAge } from "./formatAge";

test.each([
  { seconds: -90, age: "Just now" },
  { seconds: 60, age: "1 minute ago" },
  { seconds: 3_599, age: "59 minutes ago" },
  { seconds: 7_200, age: "2 hours ago" },
  { seconds: 86_400, age: "1 day ago" },
])("$seconds seconds are “$age”", ({ seconds, age }) => {
  expect(formatAge(seconds * 1000)).toBe(age);
});
