/** Extensions whose code is fetched late. They are for what an editor can do without, so a failure leaves it as it is. */

import { Compartment, type Extension } from "@codemirror/state";
import { ViewPlugin, type EditorView } from "@codemirror/view";

/** An empty place among an editor's extensions, and the way to fill it. */
function slotFor(load: () => Promise<Extension>) {
  const slot = new Compartment();
  let loaded: Extension | undefined;

  /** Whether it was added just now. */
  async function addTo(view: EditorView) {
    const extension = await (loaded ?? load());
    loaded ??= extension;

    const held = slot.get(view.state);
    const isWanted = held !== undefined && held !== loaded && view.dom.isConnected;
    if (isWanted) view.dispatch({ effects: slot.reconfigure(loaded) });
    return isWanted;
  }

  return { empty: slot.of([]), addTo };
}

const ignore = () => {};

/** It is fetched when an editor first has it. */
export function lazyExtension(load: () => Promise<Extension>): Extension {
  const { empty, addTo } = slotFor(load);
  const loader = ViewPlugin.define((view) => {
    addTo(view).catch(ignore);
    return {};
  });
  return [empty, loader];
}

/** It is fetched when an editor that has it gets the focus. `addTo` fetches it at once. */
export function extensionOnFocus(load: () => Promise<Extension>) {
  const { empty, addTo } = slotFor(load);

  async function catchUp(view: EditorView) {
    const { doc } = view.state;
    const wasAdded = await addTo(view);
    // What was typed meanwhile may call for a completion.
    if (wasAdded && view.hasFocus && view.state.doc !== doc) view.dispatch({ userEvent: "input.type" });
  }

  // An editor may have the focus before it has its extensions.
  const loader = ViewPlugin.define(
    (view) => {
      if (view.hasFocus) catchUp(view).catch(ignore);
      return {};
    },
    { eventObservers: { focus: (_, view) => void catchUp(view).catch(ignore) } },
  );
  return { extension: [empty, loader], addTo };
}
