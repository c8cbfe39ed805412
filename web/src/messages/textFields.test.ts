import { expect, test } from "vitest";
import type { Message } from "../api/types";
import { guessPath, textFieldsOf } from "./textFields";

function received(data: unknown): Message {
  return { direction: "in", atMs: 0, data: typeof data === "string" ? data : JSON.stringify(data) };
}

function guessedText(messages: Message[]) {
  const fields = textFieldsOf(messages);
  return fields.get(guessPath(fields))?.text;
}

const shapes: Record<string, (piece: string) => unknown> = {
  "choices[0].delta.content": (content) => ({ id: `id-${content}`, choices: [{ delta: { content } }] }),
  "delta.text": (text) => ({ type: "content_block_delta", delta: { type: "text_delta", text } }),
  response: (response) => ({ created_at: `at-${response}`, response }),
  "a field of no known API": (word) => ({ kind: "a constant that is longer", "the word": word }),
  "text that is not JSON": (piece) => piece,
};

for (const [name, shape] of Object.entries(shapes)) {
  test(`the text to join is guessed in ${name}`, () => {
    expect(guessedText(["One", " two", " three"].map(shape).map(received))).toBe("One two three");
  });
}

test("what went out and what is binary is not joined", () => {
  const sent: Message = { ...received("question"), direction: "out" };
  const binary: Message = { ...received("AAEC"), encoding: "base64" };
  expect(guessedText([sent, received("answer"), binary])).toBe("answer");
});

test("a stream that grows joins each message once", () => {
  const earlier = [received({ text: "a" })];
  expect(guessedText(earlier)).toBe("a");
  expect(guessedText([...earlier, received({ text: "b" })])).toBe("ab");
});
