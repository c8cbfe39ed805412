/** Adds "2 of 17" to CodeMirror's search panel. */

import { getSearchQuery, searchPanelOpen, type SearchQuery } from "@codemirror/search";
import type { EditorState } from "@codemirror/state";
import { ViewPlugin, type EditorView, type ViewUpdate } from "@codemirror/view";
import { count, formatCount } from "../ui/format";

const MOST_COUNTED = 10_000;
/** A long text is searched a slice at a time, with a pause for the page in between. */
const SLICE = 100_000;
/** How far a match may reach past the end of its slice. */
const OVERHANG = 2_000;

/** Adds the starts of the matches in the slice at `from`. Gives the place to go on from. */
function searchSlice(state: EditorState, query: SearchQuery, from: number, starts: number[]) {
  const end = from + SLICE;
  const cursor = query.getCursor(state, from, Math.min(state.doc.length, end + OVERHANG));

  let next = end;
  for (let found = cursor.next(); !found.done && found.value.from < end; found = cursor.next()) {
    starts.push(found.value.from);
    next = Math.max(next, found.value.to);
  }
  return next;
}

function describe(starts: number[], { selection }: EditorState) {
  if (starts.length === 0) return "No matches";
  if (starts.length > MOST_COUNTED) return `Over ${formatCount(MOST_COUNTED)} matches`;

  const position = selection.main.empty ? -1 : starts.indexOf(selection.main.from);
  if (position === -1) return count(starts.length, "match", "matches");
  return `${formatCount(position + 1)} of ${formatCount(starts.length)}`;
}

class SearchCount {
  private readonly output = document.createElement("output");
  /** Undefined until they are all counted. */
  private starts: number[] | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly view: EditorView) {
    this.output.className = "search-count";
    this.output.ariaLabel = "Found";
  }

  update({ state, startState, docChanged, selectionSet }: ViewUpdate) {
    const isOtherQuery = !getSearchQuery(state).eq(getSearchQuery(startState));
    const isToggled = searchPanelOpen(state) !== searchPanelOpen(startState);

    if (docChanged || isOtherQuery || isToggled) this.restart(state);
    else if (selectionSet && this.starts) this.show(describe(this.starts, state));
  }

  destroy() {
    clearTimeout(this.timer);
    this.output.remove();
  }

  private restart(state: EditorState) {
    clearTimeout(this.timer);
    this.starts = undefined;

    const query = getSearchQuery(state);
    if (!searchPanelOpen(state) || query.search === "") this.show("");
    else if (query.valid) this.countFrom(0, []);
    else this.show("Not a valid pattern");
  }

  private countFrom(from: number, starts: number[]) {
    this.timer = setTimeout(() => {
      const { state } = this.view;
      const next = searchSlice(state, getSearchQuery(state), from, starts);

      if (next < state.doc.length && starts.length <= MOST_COUNTED) {
        this.show("Counting…");
        this.countFrom(next, starts);
      } else {
        this.starts = starts;
        this.show(describe(starts, state));
      }
    });
  }

  private show(text: string) {
    if (!this.output.isConnected) this.view.dom.querySelector(".cm-search [name=prev]")?.after(this.output);
    if (this.output.value !== text) this.output.value = text;
  }
}

export const searchCount = ViewPlugin.fromClass(SearchCount);
