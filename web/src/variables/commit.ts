import type { FocusEvent, KeyboardEvent } from "react";
import { isShortcut } from "../ui/hooks";

/** Props for a table row that is saved when the focus leaves it, and on Enter or Ctrl+S in one of its fields. */
export function commitOn(commit: () => void, onLeave = commit) {
  return {
    // Safari does not focus a button on click. The row takes the focus instead, so its lock is not a way out of it.
    tabIndex: -1,
    onBlur(event: FocusEvent) {
      // The focus also leaves when another window is brought up to copy a value from.
      if (document.hasFocus() && !event.currentTarget.contains(event.relatedTarget)) onLeave();
    },
    // While capturing, so that it is still plain whether Enter is about to pick a completion.
    onKeyDownCapture(event: KeyboardEvent) {
      const inField =
        event.target instanceof Element &&
        event.target.matches('.input, .chips input[value=""], .cm-content:not([aria-activedescendant])');
      if (inField && ((event.key === "Enter" && !event.shiftKey) || isShortcut(event, "s"))) commit();
    },
  };
}
