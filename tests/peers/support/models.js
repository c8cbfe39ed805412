// A mock of the streaming APIs of OpenAI and Anthropic. A test plays the model's part itself, step by step.

import { json } from "node:stream/consumers";
import { listen } from "./process.js";
import { queue } from "./streams.js";

const MODEL = "fake-model";

/** Each format gives the text of its events: those that `open` an answer, that `say` a part of it, and that `close` it. */
export const OPENAI_FORMAT = {
  open: () => openAiChunk({ role: "assistant", content: "" }),
  say: (text) => openAiChunk({ content: text }),
  close: () => `${openAiChunk({}, "stop")}data: [DONE]\n\n`,
};

function openAiChunk(delta, finishReason = null) {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  const chunk = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 0, model: MODEL, choices };
  return `data: ${JSON.stringify(chunk)}\n\n`;
}

export const ANTHROPIC_FORMAT = {
  open() {
    const usage = { input_tokens: 1, output_tokens: 0 };
    const message = { id: "msg_1", type: "message", role: "assistant", model: MODEL, content: [], usage };
    return [
      anthropicEvent("message_start", { message }),
      anthropicEvent("content_block_start", { index: 0, content_block: { type: "text", text: "" } }),
      anthropicEvent("ping"),
    ].join("");
  },
  say: (text) => anthropicEvent("content_block_delta", { index: 0, delta: { type: "text_delta", text } }),
  close: () =>
    [
      anthropicEvent("content_block_stop", { index: 0 }),
      anthropicEvent("message_delta", { delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } }),
      anthropicEvent("message_stop"),
    ].join(""),
};

function anthropicEvent(type, fields) {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

/** One call that the mock has received, and has yet to answer. */
class ModelCall {
  constructor(format, request, body, response) {
    Object.assign(this, { format, request, body, response });
  }

  open() {
    this.response.writeHead(200, { "Content-Type": "text/event-stream" });
    this.response.write(this.format.open());
  }

  say(text) {
    this.response.write(this.format.say(text));
  }

  close() {
    this.response.end(this.format.close());
  }

  fail(status, message) {
    this.response.writeHead(status, { "Content-Type": "application/json" });
    this.response.end(JSON.stringify({ type: "error", error: { type: "authentication_error", message } }));
  }
}

/** `accept` gives the next call, and `received` has all of them. */
export async function startModelApi(format) {
  const waiting = queue();
  const received = [];
  const url = await listen(async (request, response) => {
    const call = new ModelCall(format, request, await json(request), response);
    received.push(call);
    waiting.put(call);
  });
  return { url, received, accept: waiting.take };
}
