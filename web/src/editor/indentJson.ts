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

function tokenEnd(text: string, at: number) {
  switch (text[at]) {
    case '"':
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
      return at + 1;
    case "{":
      return endOf(PLACEHOLDER, text, at) || at + 1;
    case "/":
      return endOf(COMMENT, text, at) || at + 1;
    default:
      return endOf(WORD, text, at) || at + 1;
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
  for (let at = endOf(SPACE, text, 0); at < text.length;) {
    const end = tokenEnd(text, at);
    const token = text.slice(at, end);
    if (token.startsWith("{{")) parts.push('""');
    else if (!token.startsWith("//") && !token.startsWith("/*")) parts.push(token);
    at = endOf(SPACE, text, end) || text.length;
  }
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
  let spaced = false;
  for (let at = endOf(SPACE, text, 0); at < text.length;) {
    const end = tokenEnd(text, at);
    const token = text.slice(at, end);
    const opened = previous === "{" || previous === "[";
    const closes = token === "}" || token === "]";
    if (closes) depth = Math.max(0, depth - 1);

    if (closes ? !opened : opened || previous === "," || previous.startsWith("//")) parts.push(lineBreakAt(depth));
    else if (previous === ":" || (spaced && !closes && token !== "," && token !== ":")) parts.push(" ");
    parts.push(token);

    if (token === "{" || token === "[") depth++;
    previous = token;
    at = endOf(SPACE, text, end) || text.length;
    spaced = at > end;
  }
  return parts.join("");
}
