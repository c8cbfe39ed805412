import { useEffect, useEffectEvent, type FocusEvent, type KeyboardEvent } from "react";
import { isShortcut } from "../ui/shortcuts";

interface Commit {
  /** Enter or Ctrl+S in one of the row's fields. */
  onEnter: () => void;
  /** The focus leaves the row, or the row leaves the page. */
  onLeave: () => void;
}

/** Props for a table row that is saved when it is left. */
export function useCommit({ onEnter, onLeave }: Commit) {
  // Back, a link in the palette or a filter takes the row away with no word that it lost the focus.
  const vanished = useEffectEvent(onLeave);
  useEffect(() => () => vanished(), []);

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
      const isEnter = event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing;
      if (inField && (isEnter || isShortcut(event, "s"))) onEnter();
    },
  };
}
