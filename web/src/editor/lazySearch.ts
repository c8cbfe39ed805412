/** Search in a document. Its code is fetched when an editor gets the focus, so that it is there by the first Ctrl+F. */

import { Compartment } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { toast } from "../ui/toasts";

const slot = new Compartment();

let loaded: typeof import("./searching") | undefined;

async function addSearch(view: EditorView) {
  loaded ??= await import("./searching");
  const { searching, openSearchPanel } = loaded;
  if (slot.get(view.state) !== searching) view.dispatch({ effects: slot.reconfigure(searching) });
  return openSearchPanel;
}

export function openSearch(view: EditorView) {
  addSearch(view).then(
    (open) => open(view),
    () => toast("Search could not be loaded. The server is out of reach, or has been upgraded.", true),
  );
  return true;
}

export const lazySearch = [
  slot.of([]),
  keymap.of([{ key: "Mod-f", run: openSearch }]),
  EditorView.updateListener.of(({ focusChanged, view }) => {
    // A failure is told once a search is asked for.
    if (focusChanged && view.hasFocus) addSearch(view).catch(() => {});
  }),
];
