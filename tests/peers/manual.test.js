// Each page of the manual that shows output gives that output to a reader who types its examples in order.

import assert from "node:assert/strict";
import { test } from "node:test";
import { followPage } from "./support/manual/follow.js";
import { allPages, promisingLines } from "./support/manual/page.js";

/** This only ends a hang, such as that of a `hushpost serve` which is not marked to be skipped. */
const timeout = 120_000;

const pages = allPages().filter(({ text }) => promisingLines(text).length > 0);

test("the manual has examples", () => assert.ok(pages.length > 0));

for (const { path, text } of pages) test(path, { timeout }, (t) => followPage(t, text));

const block = (...lines) => ["```sh", ...lines, "```"].join("\n");
const WRONG_PAGES = {
  "other output": { text: block("echo 1.5", "# → 1x5"), failure: /from line 2 printed:\n1.5\nThe page says:\n1x5$/ },
  "a part of the output": { text: block("echo one two three", "# → one … t"), failure: /printed:\none two three\n/ },
  "a line too few": { text: block("echo one; echo two >&2", "# → one"), failure: /printed:\none\ntwo\n/ },
  "a line too many": { text: block("echo one", "# → one", "# → …"), failure: /says:\none\n…$/ },
  "output of a later command": { text: block("true", "# → one", "echo one"), failure: /from line 2 printed:\nThe/ },
  "a command that fails": { text: block("false", "echo one", "# → one"), failure: /from line 2 failed/ },
  "an address that is not the test's": { text: block("echo localhost:3000"), failure: /stands for localhost:3000/ },
  "a host that is not the test's": { text: block("echo https://a.example.test"), failure: /names a.example.test,/ },
  "output in a skipped block": { text: `<!-- test: skip -->\n${block("echo 1", "# → 1")}`, failure: /on line 4\./ },
  "output in another language": { text: "```text\necho 1\n# → 1\n```", failure: /on line 3\./ },
  "output beside its command": { text: block("echo 1 > /dev/null # → 1"), failure: /on line 2\./ },
};

for (const [fault, { text, failure }] of Object.entries(WRONG_PAGES)) {
  test(`a page fails for ${fault}`, { timeout }, (t) => assert.rejects(followPage(t, text), { message: failure }));
}
