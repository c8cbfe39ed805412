import { keymap, type EditorView } from "@codemirror/view";
import { toastFailure } from "../ui/toasts";
import { extensionOnFocus } from "./lazyExtension";

const search = extensionOnFocus(() => import("./searching").then(({ searching }) => searching));

async function loadAndOpen(view: EditorView) {
  await search.addTo(view);
  const { openSearchPanel } = await import("./searching");
  openSearchPanel(view);
}

function openSearch(view: EditorView) {
  loadAndOpen(view).catch(() =>
    toastFailure("Search could not be loaded. The server is out of reach, or was upgraded."),
  );
  return true;
}

/** Search in a document. Its own Ctrl+F takes over once it is loaded. */
export const lazySearch = [search.extension, keymap.of([{ key: "Mod-f", run: openSearch }])];
