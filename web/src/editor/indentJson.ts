/** Deeper levels share one indent, so that a body of nothing but brackets cannot grow without bound. */
const DEEPEST = 32;
const breaks = Array.from({ length: DEEPEST + 1 }, (_, depth) => "\n" + "  ".repeat(depth));

export const lineBreakAt = (depth: number) => breaks[Math.min(depth, DEEPEST)] ?? "";

const SPACE = /\s*/y;
const PLACEHOLDER = /\{\{[^{}"]*\}\}/y;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
const WORD = /[^\s"{}[\],:/]+/y;

function endOf(pattern: RegExp, text: string, at: number) {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function stringEnd(text: string, start: number) {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

function tokenEnd(text: string, at: number) {
  switch (text[at]) {
    case '"':
      return stringEnd(text, at);
    case "{":
      return endOf(PLACEHOLDER, text, at) || at + 1;
    case "/":
      return endOf(COMMENT, text, at) || at + 1;
    default:
      return endOf(WORD, text, at) || at + 1;
  }
}

/** Calls `visit` with each token, and with whether space stood between it and the one before. */
function forEachToken(text: string, visit: (token: string, isAfterSpace: boolean) => void) {
  let at = endOf(SPACE, text, 0);
  let isAfterSpace = false;
  while (at < text.length) {
    const end = tokenEnd(text, at);
    visit(text.slice(at, end), isAfterSpace);

    at = endOf(SPACE, text, end) || text.length;
    isAfterSpace = at > end;
  }
}

export function isJson(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Whether a request's body is JSON, apart from its comments and placeholders. */
export function isJsonTemplate(text: string) {
  const parts: string[] = [];
  forEachToken(text, (token) => {
    const isComment = token.startsWith("//") || token.startsWith("/*");
    if (!isComment) parts.push(token.startsWith("{{") ? '""' : token);
  });
  return isJson(parts.join(" "));
}

/**
 * Lays JSON out by changing only the space between tokens. Nothing is parsed, so every digit, escape, repeated key,
 * comment and placeholder stays as it was, and so does text that was cut short.
 */
export function indentJson(text: string) {
  const parts: string[] = [];
  let depth = 0;
  let previous = "";

  forEachToken(text, (token, isAfterSpace) => {
    const isAfterOpening = previous === "{" || previous === "[";
    const closes = token === "}" || token === "]";
    if (closes) depth = Math.max(0, depth - 1);

    const startsLine = closes ? !isAfterOpening : isAfterOpening || previous === "," || previous.startsWith("//");
    const keepsSpace = isAfterSpace && !closes && token !== "," && token !== ":";
    if (startsLine) parts.push(lineBreakAt(depth));
    else if (previous === ":" || keepsSpace) parts.push(" ");
    parts.push(token);

    if (token === "{" || token === "[") depth++;
    previous = token;
  });
  return parts.join("");
}
