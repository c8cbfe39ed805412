import { expect, test } from "vitest";
import type { Example } from "../api/types";
import { checkLimits } from "./examples";

const example = (part: Partial<Example> = {}): Example => ({ name: "", status: 200, headers: [], body: "", ...part });

const MIB = 1024 ** 2;

test("examples may fill their limits exactly", () => {
  expect(() => checkLimits([example({ body: "é".repeat(2 * MIB) })])).not.toThrow();
  expect(() => checkLimits(Array(100).fill(example({ name: "😀".repeat(256) })))).not.toThrow();
});

test.each([
  { examples: [example({ name: "x".repeat(257) })], message: "A name has at most 256 characters." },
  { examples: Array(101).fill(example()), message: "A request has at most 100 examples. Remove one first." },
  {
    examples: [example({ body: "é".repeat(2 * MIB) }), example({ body: "x".repeat(MIB) })],
    message: "A request's examples can take 4 MiB together, and would take 5 MiB.",
  },
])("$message", ({ examples, message }) => {
  expect(() => checkLimits(examples)).toThrow(message);
});
