// A body that was sent comes as text. This reads it back into the mode that it was made from.

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text.replaceAll("+", " "));
  } catch {
    return text;
  }
}

/** @param {string} text */
function formFields(text) {
  const pairs = text.split("&").filter(Boolean);
  return pairs.map((pair) => {
    const [name, value = ""] = pair.split(/=(.*)/s);
    return { name: decode(name), value: decode(value) };
  });
}

/**
 * @param {string} text
 * @param {string} boundary
 */
function multipartFields(text, boundary) {
  const parts = text.split(`--${boundary}`).slice(1, -1);
  return parts.map((part) => {
    const [head, content = ""] = part.split(/\r\n\r\n(.*)/s);
    return { name: /\bname="([^"]*)"/.exec(head)?.[1] ?? "", value: content.slice(0, -"\r\n".length) };
  });
}

/**
 * @param {string} text
 * @returns {JobBody | undefined}
 */
function graphql(text) {
  // The variables keep their spelling.
  const [, query, variables = ""] = /^{"query":(".*?(?<!\\)(?:\\\\)*")(?:,"variables":(.*))?}$/s.exec(text) ?? [];
  return query ? { type: "graphql", query: JSON.parse(query), variables } : undefined;
}

/**
 * @param {JobRequest} request
 * @param {import("./list.js").HeaderList} headers
 * @returns {JobBody}
 */
export function sentBody({ body, isGraphql }, headers) {
  if (!("text" in body)) return body;

  const { text } = body;
  const contentType = String(headers.get("content-type") ?? "");
  const boundary = /^multipart\/.*boundary=(.+)/i.exec(contentType)?.[1];

  if (boundary) return { type: "multipart", fields: multipartFields(text, boundary) };
  if (/x-www-form-urlencoded/i.test(contentType)) return { type: "form", fields: formFields(text) };
  return (isGraphql && graphql(text)) || { type: "text", text, contentType };
}
