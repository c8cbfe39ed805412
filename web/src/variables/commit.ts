import type { FocusEvent, KeyboardEvent } from "react";
import { isShortcut } from "../ui/hooks";

/** Props for a table row that is saved when the focus leaves it, and on Enter or Ctrl+S in one of its fields. */
export function commitOn(commit: () => void) {
  return {
    onBlur(event: FocusEvent) {
      // The focus also leaves when another window is brought up to copy a value from.
      if (document.hasFocus() && !event.currentTarget.contains(event.relatedTarget)) commit();
    },
    // While capturing, so that it is still plain whether Enter is about to pick a completion.
    onKeyDownCapture(event: KeyboardEvent) {
      const inField =
        event.target instanceof Element && event.target.matches(".input, .cm-content:not([aria-activedescendant])");
      if (inField && ((event.key === "Enter" && !event.shiftKey) || isShortcut(event, "s"))) commit();
    },
  };
}
