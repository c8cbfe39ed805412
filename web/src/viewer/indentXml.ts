import { lineBreakAt } from "../editor/indentJson";
import { tokensOf, type XmlToken } from "./xmlTokens";

const KEEPS_SPACE = /\sxml:space\s*=\s*["']preserve["']/;

/** A space alone, as in `<b>a</b> <i>b</i>`, may part two words. */
const isLayout = ({ text }: XmlToken) => text.includes("\n") && !/[^ \t\r\n]/.test(text);

/** The places of the elements that hold other elements and no text. Space can be added only in those. */
function findContainers(xml: string) {
  const containers = new Set<number>();
  const open: { from: number; hasText: boolean; hasElements: boolean }[] = [];

  for (const token of tokensOf(xml)) {
    const parent = open.at(-1);
    if (parent && token.kind === "text" && !isLayout(token)) parent.hasText = true;
    if (parent && (token.kind === "open" || token.kind === "empty")) parent.hasElements = true;

    if (token.kind === "open") {
      open.push({ from: token.from, hasText: KEEPS_SPACE.test(token.text), hasElements: false });
    } else if (token.kind === "close") {
      open.pop();
      if (parent?.hasElements && !parent.hasText) containers.add(parent.from);
    }
  }
  return containers;
}

/** Lays well-formed XML out. Each tag, and each element that holds text, stays exactly as it was. */
export function indentXml(xml: string) {
  const containers = findContainers(xml);
  const parts: string[] = [];
  let depth = 0;
  let depthInText = 0;

  for (const { kind, from, text } of tokensOf(xml)) {
    if (depthInText > 0) {
      parts.push(text);
      if (kind === "open") depthInText++;
      if (kind === "close") depthInText--;
      continue;
    }
    if (kind === "text") continue;

    if (kind === "close") depth--;
    if (parts.length > 0) parts.push(lineBreakAt(depth));
    parts.push(text);

    if (kind === "open" && containers.has(from)) depth++;
    else if (kind === "open") depthInText = 1;
  }
  return parts.join("");
}
