/** A first look at what is to be imported. It orders files and chooses defaults; only the server reads them. */

/** Postman's globals lose to a collection's variables, as a workspace's environment does. */
export type ContentKind = "collection" | "spec" | "environment" | "globals";

export interface Contents {
  kind: ContentKind;
  /** A spec's title, which names the project that is made from it. */
  title?: string;
}

export const holdsRequests = ({ kind }: Contents) => kind === "collection" || kind === "spec";

/** Decodes UTF-8, or the encoding that a byte order mark announces. */
export function decodeText(bytes: Uint8Array) {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0xfe && second === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder().decode(bytes);
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function memberOf(value: unknown, name: string | number): unknown {
  return value instanceof Object ? Reflect.get(value, name) : undefined;
}

function contentsOfJson(document: unknown): Contents {
  if (memberOf(document, "openapi") ?? memberOf(document, "swagger")) {
    const title = memberOf(memberOf(document, "info"), "title");
    return { kind: "spec", title: typeof title === "string" ? title : undefined };
  }

  // Postman's API wraps each thing in an object with one member. Its oldest globals are a bare list.
  const content = memberOf(document, "environment") ?? document;
  const scope = memberOf(content, "_postman_variable_scope");
  if (scope === "globals" || memberOf(document, "globals") || memberOf(memberOf(document, 0), "key")) {
    return { kind: "globals" };
  }

  const isEnvironment = Array.isArray(memberOf(content, "values")) && !memberOf(content, "item");
  return { kind: isEnvironment ? "environment" : "collection" };
}

function unquoted(scalar: string) {
  const single = /^'((?:[^']|'')*)'/.exec(scalar)?.[1];
  if (single !== undefined) return single.replaceAll("''", "'");

  const double = parsedJson(/^"(?:[^"\\]|\\.)*"/.exec(scalar)?.[0] ?? "");
  return typeof double === "string" ? double : scalar.replace(/\s#.*/, "").trim();
}

const indentOf = (line: string) => line.length - line.trimStart().length;

/** The title, if it stands on one line directly under `info`. */
function titleInYaml(lines: string[]) {
  const start = lines.findIndex((line) => /^["']?info["']? *:/.test(line));
  if (start < 0) return undefined;

  const below = lines.slice(start + 1);
  const depth = indentOf(below[0] ?? "");
  for (const line of below) {
    if (indentOf(line) === 0) break;
    const scalar = /^["']?title["']? *:(.*)/.exec(line.slice(depth))?.[1];
    if (scalar !== undefined) return unquoted(scalar.trim());
  }
  return undefined;
}

const SPEC_VERSION = /^["']?(?:openapi|swagger)["']? *:/;
const INSOMNIA_ENVIRONMENT = /^type: *["']?environment\./;
const ASSIGNMENT = /^(?:export +)?[\w.-]+ *=/;
const CURL_COMMAND = /^(?:[$>%] *)?curl(?:\.exe)? +[^=\s]/;

function contentsOfLines(text: string): Contents {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== "" && !line.trimStart().startsWith("#"));
  const first = lines[0]?.trim() ?? "";
  if (INSOMNIA_ENVIRONMENT.test(first)) return { kind: "environment" };

  // A cURL command may follow assignments like those of a .env file.
  if (ASSIGNMENT.test(first)) {
    const hasCommand = lines.some((line) => CURL_COMMAND.test(line.trim()));
    return { kind: hasCommand ? "collection" : "environment" };
  }

  if (lines.some((line) => SPEC_VERSION.test(line))) return { kind: "spec", title: titleInYaml(lines) };
  return { kind: "collection" };
}

/** What is not recognised counts as a collection. */
export function contentsOf(text: string): Contents {
  const document = parsedJson(text);
  return document === undefined ? contentsOfLines(text) : contentsOfJson(document);
}

/** The URL, if the text is one and nothing else. One with a placeholder can only be a request's. */
export function addressIn(text: string) {
  const trimmed = text.trim();
  return /^https?:\/\/\S+$/i.test(trimmed) && !trimmed.includes("{{") ? trimmed : undefined;
}
