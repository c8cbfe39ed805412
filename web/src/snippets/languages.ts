/** Each language that a request is copied as: its template in the library, and how it spells a text. */

import { targets } from "@readme/httpsnippet/targets";

type Template = (typeof targets)["go"]["clientsById"][string] | undefined;

/** A part of a body that has files in it. */
export type Piece = { text: string } | { fileName: string };

/** Code that stands for a value, and the line that it needs at the top. */
export interface Expression {
  code: string;
  needs?: string;
}

export interface Language {
  title: string;
  template: Template;
  literal: (text: string) => string;
  /** For a header's value or a body, if `literal` would not go out as UTF-8. */
  header?: (text: string) => string;
  body?: (text: string) => string;
  basicAuth: (userAndPassword: string) => Expression;
  /** A body that is read from files. A language without it gets a placeholder for each file. */
  join?: (pieces: Piece[]) => Expression;
  /** Corrects the template, before any of the user's text is in it. */
  amend?: (code: string, needs: string[]) => string;
}

const isAscii = (text: string) => !/\P{ASCII}/u.test(text);

/** A JSON string is a string in JavaScript, Python and Java too. */
const quoted = (text: string) => JSON.stringify(text);

/** `fetch` and `btoa` take each character for one byte. */
function javaScriptBytes(text: string) {
  const escapeByte = (byte: number) => `\\x${byte.toString(16)}`;
  return quoted(text).replace(/\P{ASCII}+/gu, (run) => [...new TextEncoder().encode(run)].map(escapeByte).join(""));
}

const pythonBytes = (text: string) => `${quoted(text)}.encode()`;
const pythonSent = (text: string) => (isAscii(text) ? quoted(text) : pythonBytes(text));

/** Go allows no byte order mark within a file. */
const goString = (text: string) => quoted(text).replaceAll("\ufeff", "\\ufeff");

/** A double-quoted string would run `#{…}` in Ruby. */
const rubyString = (text: string) => quoted(text).replace(/#(?=[{$@])/g, "\\#");

/** PHP fills `$name` into a double-quoted string, and spells only some of JSON's escapes. */
function phpString(text: string) {
  const escapes: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
  const escapeControl = (control: string) => escapes[control] ?? `\\u{${control.charCodeAt(0).toString(16)}}`;
  return `"${text.replace(/[\\"$]/g, "\\$&").replace(/\p{Cc}/gu, escapeControl)}"`;
}

function listOf(pieces: Piece[], text: (text: string) => string, file: (fileName: string) => string) {
  return pieces.map((piece) => `    ${"text" in piece ? text(piece.text) : file(piece.fileName)},\n`).join("");
}

const withLinesAbove = (code: string, lines: string[], gap: string) =>
  lines.length > 0 ? lines.join("\n") + gap + code : code;

export const languages = {
  fetch: {
    title: "fetch",
    template: targets.javascript.clientsById.fetch,
    literal: quoted,
    header: javaScriptBytes,
    basicAuth: (login) => ({ code: `"Basic " + btoa(${javaScriptBytes(login)})` }),
    join: (pieces) => ({
      code: `new Blob([\n${listOf(pieces, quoted, (name) => `readFileSync(${quoted(name)})`)}  ])`,
      needs: 'import { readFileSync } from "node:fs";',
    }),
    // Not every response is JSON.
    amend: (code, needs) => withLinesAbove(code.replace("res.json()", "res.text()"), needs, "\n\n"),
  },
  python: {
    title: "Python",
    template: targets.python.clientsById.requests,
    literal: quoted,
    header: pythonSent,
    body: pythonSent,
    basicAuth: (login) => ({
      code: `"Basic " + base64.b64encode(${pythonBytes(login)}).decode()`,
      needs: "import base64",
    }),
    join: (pieces) => ({
      code: `b"".join([\n${listOf(pieces, pythonBytes, (name) => `open(${quoted(name)}, "rb").read()`)}])`,
    }),
    amend: (code, needs) => withLinesAbove(code, needs, "\n"),
  },
  go: {
    title: "Go",
    template: targets.go.clientsById.native,
    literal: goString,
    basicAuth: (login) => ({
      code: `"Basic "+base64.StdEncoding.EncodeToString([]byte(${goString(login)}))`,
      needs: '\t"encoding/base64"\n',
    }),
    amend: (code, needs) => code.replace("import (\n", `import (\n${needs.join("")}`),
  },
  java: {
    title: "Java",
    template: targets.java.clientsById.nethttp,
    literal: quoted,
    basicAuth: (login) => ({
      code: `"Basic " + Base64.getEncoder().encodeToString(${quoted(login)}.getBytes(StandardCharsets.UTF_8))`,
    }),
  },
  php: {
    title: "PHP",
    template: targets.php.clientsById.guzzle,
    literal: phpString,
    basicAuth: (login) => ({ code: `"Basic " . base64_encode(${phpString(login)})` }),
  },
  ruby: {
    title: "Ruby",
    template: targets.ruby.clientsById.native,
    literal: rubyString,
    basicAuth: (login) => ({ code: `"Basic " + [${rubyString(login)}].pack("m0")` }),
  },
} satisfies Record<string, Language>;
