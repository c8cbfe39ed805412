import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { stateOf, type Names } from "./names";
import { nameIn, spellings } from "./spellings";

/** Colours each placeholder by what the preview says of its name. */
export function paintNames(names: Names | undefined) {
  const decorator = new MatchDecorator({
    regexp: spellings(names),
    decoration(match) {
      const name = nameIn(match, names);
      return Decoration.mark({ class: "name", attributes: { "data-name": name, "data-state": stateOf(name, names) } });
    },
  });
  return ViewPlugin.define(
    (view) => ({
      marks: decorator.createDeco(view),
      update(update: ViewUpdate) {
        this.marks = decorator.updateDeco(update, this.marks);
      },
    }),
    { provide: (plugin) => EditorView.outerDecorations.of((view) => view.plugin(plugin)?.marks ?? Decoration.none) },
  );
}
