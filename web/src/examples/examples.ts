import type { Example, Execution } from "../api/types";
import { formatSize } from "../ui/format";

/** The server's limits for the examples of one request (src/model/definition/example.rs). */
const MOST_EXAMPLES = 100;
const MOST_BYTES = 4 * 1024 ** 2;
const HEADER_OVERHEAD = 32;
const LONGEST_NAME = 256;

const COOKIES = ["cookie", "set-cookie", "set-cookie2"];
/** These tell how the body travelled, and are not true of it as it is kept. */
const TRANSPORT = ["connection", "keep-alive", "transfer-encoding", "content-encoding", "content-length"];
const LEFT_OUT = [...COOKIES, ...TRANSPORT];

export function exampleOf(response: Execution["response"], name: string): Example {
  if (!response) throw new Error("This attempt has no response.");
  if (response.bodyEncoding === "base64") throw new Error("An example holds text, and this body is binary.");
  if (response.truncated) throw new Error("This body was cut off, so it would make a misleading example.");

  const headers = response.headers.filter((header) => !LEFT_OUT.includes(header.name.toLowerCase()));
  return { name, status: response.status, headers, body: response.body ?? "" };
}

function sizeOf({ name, body, headers }: Example) {
  const texts = [name, body, ...headers.map((header) => header.name + header.value)];
  return new Blob(texts).size + headers.length * HEADER_OVERHEAD;
}

/** Throws what the server would refuse, in the page's own words and before megabytes are sent to it. */
export function checkLimits(examples: Example[]) {
  if (examples.some(({ name }) => [...name].length > LONGEST_NAME)) {
    throw new Error(`A name has at most ${LONGEST_NAME} characters.`);
  }
  if (examples.length > MOST_EXAMPLES) {
    throw new Error(`A request has at most ${MOST_EXAMPLES} examples. Remove one first.`);
  }

  const size = examples.reduce((sum, example) => sum + sizeOf(example), 0);
  if (size > MOST_BYTES) {
    throw new Error(
      `A request's examples can take ${formatSize(MOST_BYTES)} together, and would take ${formatSize(size)}.`,
    );
  }
}
