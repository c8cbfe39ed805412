import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";
import { searchCount } from "./searchCount";

export { openSearchPanel } from "@codemirror/search";

export const searching = [search({ top: true }), searchCount, keymap.of(searchKeymap)];
