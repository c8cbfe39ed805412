import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** Sets the value that the bar under a body is about, or none. */
export const markPicked = StateEffect.define<{ from: number; to: number } | undefined>();

const mark = Decoration.mark({ class: "picked" });

export const pickedMark = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.findLast((each) => each.is(markPicked));
    if (!effect) return docChanged ? Decoration.none : marks;

    const range = effect.value;
    return range && range.from < range.to ? Decoration.set(mark.range(range.from, range.to)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});
