// Reads a stream of server-sent events, such as those of an execution.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

export class Following {
  #lines;
  #replies;

  /** Each line that is read is added to `replies`. */
  constructor(response, replies) {
    this.headers = response.headers;
    this.#replies = replies;
    const input = Readable.fromWeb(response.body);
    // A server that is killed breaks the stream off, which is then its end.
    const reader = createInterface({ input }).on("error", () => reader.close());
    this.#lines = reader[Symbol.asyncIterator]();
  }

  /** The data of the next event, which must have this name. */
  async next(name) {
    const found = await this.#field("event: ");
    const data = await this.#field("data: ");
    assert.equal(found, name, `expected ${name}, and got ${found}: ${data}`);
    return JSON.parse(data);
  }

  /** The next message that comes in. Those that went out are passed over. */
  async incoming() {
    for (;;) {
      const message = await this.next("message");
      if (message.direction === "in") return message;
    }
  }

  /** Reads on until a line holds this text. False if the stream ends first. */
  async reaches(text) {
    for (;;) {
      const { value: line, done } = await this.#lines.next();
      if (done) return false;
      if (line.includes(text)) return true;
    }
  }

  async #field(prefix) {
    for (;;) {
      const { value: line, done } = await this.#lines.next();
      assert.ok(!done, "the events ended early");
      this.#replies.push(line);
      if (line.startsWith(prefix)) return line.slice(prefix.length);
    }
  }
}
