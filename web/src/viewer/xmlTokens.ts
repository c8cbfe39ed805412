/** Cuts well-formed XML into pieces, with their places, which a DOM does not keep. */

export interface XmlToken {
  /** `other` is a comment, a declaration or a processing instruction. */
  kind: "open" | "close" | "empty" | "text" | "other";
  from: number;
  text: string;
}

const QUOTED = `"[^"]*"|'[^']*'`;
const COMMENT = "<!--[^]*?-->";
const INSTRUCTION = "<\\?[^]*?\\?>";
const CDATA = "<!\\[CDATA\\[[^]*?\\]\\]>";
const DOCTYPE = `<!DOCTYPE(?:${QUOTED}|\\[(?:${COMMENT}|${INSTRUCTION}|${QUOTED}|[^\\]])*\\]|[^>])*>`;
const TAG = `<(?:${QUOTED}|[^>])*>`;
const TOKEN = new RegExp(["[^<]+", COMMENT, INSTRUCTION, CDATA, DOCTYPE, TAG].join("|"), "g");

function kindOf(text: string): XmlToken["kind"] {
  if (!text.startsWith("<") || text.startsWith("<![")) return "text";
  if (text.startsWith("<!") || text.startsWith("<?")) return "other";
  if (text.startsWith("</")) return "close";
  return text.endsWith("/>") ? "empty" : "open";
}

export function* tokensOf(xml: string): Generator<XmlToken> {
  for (const { 0: text, index } of xml.matchAll(TOKEN)) yield { kind: kindOf(text), from: index, text };
}

export const endOfToken = ({ from, text }: XmlToken) => from + text.length;
