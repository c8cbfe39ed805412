/** What every comparison of two texts is set up with. */

import "./diff.css";

import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { cspNonce } from "../ui/nonce";

/** Past this many milliseconds, the rest of a comparison is made roughly, so that two huge texts do not stall the page. */
export const DIFF_CONFIG = { timeout: 200 };

export const FOLDING = { margin: 3, minSize: 4 };

/** CodeMirror would drop a carriage return, and hide a change that is only one of line endings. */
export const showCarriageReturns = (text: string) => text.replaceAll("\r", "␍");

export function readOnlyText(label: string) {
  return [
    EditorView.cspNonce.of(cspNonce),
    EditorView.lineWrapping,
    EditorView.editable.of(false),
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
