/**
 * Writes a request as a program. The library gives the program's shape. It escapes few texts and rewrites others, so it
 * is shown only markers, and each marker is then replaced with its text as the language spells it.
 */

import type { Header, Portable } from "../api/types";
import type { Expression, Language, Piece } from "./languages";
import { writeMultipart } from "./multipart";

/** A marker is always a whole string in the program. In a URL it is the host. */
const QUOTED_MARKER = /["'](?:https?:\/\/)?hushpost-marker-(\d+)["']/g;

/** The library takes these for a part of the program, such as `requests.post`. */
const PLAIN_METHOD = /^[A-Z]+$/;

interface Content {
  headers: Header[];
  pieces: Piece[];
}

function contentOf({ headers, body }: Portable): Content {
  switch (body.type) {
    case "none":
      return { headers, pieces: [] };
    case "text":
      return { headers, pieces: [{ text: body.value }] };
    case "file":
      return { headers, pieces: [{ fileName: body.value }] };
    case "parts": {
      const { contentType, pieces } = writeMultipart(body.value);
      return { headers: [...headers, { name: "Content-Type", value: contentType }], pieces };
    }
  }
}

/** Most languages keep headers in a map, so those of one name become one, as HTTP allows. */
function joinRepeated(headers: Header[]) {
  const byName = new Map<string, Header>();
  for (const { name, value } of headers) {
    const key = name.toLowerCase();
    const earlier = byName.get(key);
    const separator = key === "cookie" ? "; " : ", ";
    byName.set(key, earlier ? { name: earlier.name, value: earlier.value + separator + value } : { name, value });
  }
  return [...byName.values()];
}

function bodyIn(language: Language, pieces: Piece[]): Expression {
  const hasFiles = pieces.some((piece) => "fileName" in piece);
  if (hasFiles && language.join) return language.join(pieces);

  const text = pieces.map((piece) => ("text" in piece ? piece.text : `{{contents of ${piece.fileName}}}`)).join("");
  return { code: (language.body ?? language.literal)(text) };
}

export function snippetOf(request: Portable, language: Language) {
  const expressions: Expression[] = [];
  const mark = (expression: Expression) => `hushpost-marker-${expressions.push(expression) - 1}`;
  const markText = (text: string, spell = language.literal) => mark({ code: spell(text) });

  const { headers, pieces } = contentOf(request);
  const allHeaders: Record<string, string> = {};
  for (const { name, value } of joinRepeated(headers)) allHeaders[markText(name)] = markText(value, language.header);

  const { login } = request;
  if (login?.scheme.type === "basic") {
    allHeaders[markText("Authorization")] = mark(language.basicAuth(`${login.user}:${login.password}`));
  }

  const protocol = /^https:/i.test(request.url) ? "https:" : "http:";
  const url = `${protocol}//${markText(request.url)}`;
  const marked = {
    method: PLAIN_METHOD.test(request.method) ? request.method : markText(request.method),
    url,
    fullUrl: url,
    uriObj: { protocol },
    queryObj: {},
    cookies: [],
    headersObj: allHeaders,
    allHeaders,
    postData: pieces.length > 0 ? { mimeType: "text/plain", text: mark(bodyIn(language, pieces)) } : {},
  };

  // The library's type has all the fields of a HAR entry. Its templates read only these.
  const template = language.template?.convert(marked as never) ?? "";
  const needs = expressions.flatMap((expression) => expression.needs ?? []);
  const program = language.amend?.(template, needs) ?? template;
  return program.replace(QUOTED_MARKER, (_, index: string) => expressions[Number(index)]?.code ?? "");
}

/** What the program does not do, of what hushpost would. */
export function shortfallsOf({ login, missingSignature, clientCertificate, body }: Portable, language: Language) {
  const hasFiles = body.type === "file" || (body.type === "parts" && body.value.some(({ isFile }) => isFile));
  const shortfalls = [
    login?.scheme.type === "digest" && "It does not answer the Digest challenge. The cURL command does.",
    login?.scheme.type === "aws" && "It does not sign the request for AWS. The cURL command does.",
    missingSignature && `Your program has to compute {{${missingSignature}}}.`,
    clientCertificate && "It does not present the client certificate.",
    hasFiles && !language.join && "Your program has to put each file's contents in.",
  ];
  return shortfalls.filter((shortfall) => typeof shortfall === "string");
}
