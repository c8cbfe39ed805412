import { Compartment, type Extension } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";

/**
 * An extension whose code is fetched when an editor first has it. It is for what an editor can do without, such as
 * colours: after a failure the text stays plain.
 */
export function lazyExtension(load: () => Promise<Extension>): Extension {
  const slot = new Compartment();
  let loaded: Extension | undefined;

  const loader = ViewPlugin.define((view) => {
    let isInUse = true;

    async function fill() {
      const extension = await (loaded ?? load().catch(() => undefined));
      loaded ??= extension;
      if (loaded && isInUse) view.dispatch({ effects: slot.reconfigure(loaded) });
    }

    void fill();
    return { destroy: () => (isInUse = false) };
  });

  return [slot.of([]), loader];
}
