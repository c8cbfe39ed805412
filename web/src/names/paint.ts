import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { placeholders, stateOf, type Names } from "./names";

/** Colours each placeholder by what the preview says of its name. */
export function paintNames(names: Names | undefined) {
  const decorator = new MatchDecorator({
    regexp: placeholders(),
    decoration: ([, name = ""]) =>
      Decoration.mark({ class: "name", attributes: { "data-name": name, "data-state": stateOf(name, names) } }),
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
