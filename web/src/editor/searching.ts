import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";
import { searchCount } from "./searchCount";

export { openSearchPanel } from "@codemirror/search";

/** Every document gets it once it has the focus. One with a button for it has it from the start. */
export const searching = [search({ top: true }), searchCount, keymap.of(searchKeymap)];
