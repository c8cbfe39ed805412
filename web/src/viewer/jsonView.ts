import { indentJson, isJson } from "../editor/indentJson";
import { withPlainLineEnds, type Source, type View } from "./questions";

/** A whole JSON body. This needs no library, so the page can do it itself for a short one. */
export function wholeJsonView({ body, isFormatted }: Source): View {
  if (!isJson(body)) return { text: body, isInvalid: true };
  return { text: isFormatted ? indentJson(body) : withPlainLineEnds(body) };
}
