import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { MASK, MASK_TITLE } from "../ui/MaskedText";

const decorator = new MatchDecorator({
  regexp: new RegExp(`\\*{${MASK.length}}`, "g"),
  decoration: Decoration.mark({ class: "mask", attributes: { title: MASK_TITLE } }),
});

/** Paints the masks in the visible part of a document. */
export const paintMasks = ViewPlugin.define(
  (view) => ({
    marks: decorator.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = decorator.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
