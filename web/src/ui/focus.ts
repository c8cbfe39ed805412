/** A browser drops the focus when its element is removed, and a keyboard's user then starts again from the top. */

import type { RefCallback } from "react";

/** Finds what takes the focus over from `lost`. `parent` held the element that has gone. */
type FindHeir = (parent: HTMLElement, lost: Element) => HTMLElement | null | undefined;

/** A ref for an element that may go while the focus is in it. Make it once, outside the component. */
export function passingFocusTo(findHeir: FindHeir): RefCallback<HTMLElement> {
  return (element) => () => {
    const parent = element?.parentElement;
    const focused = document.activeElement;
    if (!parent || !focused || !element.contains(focused)) return;

    // By then React has removed the element, and has put in what follows it.
    queueMicrotask(() => {
      const wasDropped = document.activeElement === document.body;
      if (wasDropped) findHeir(parent, focused)?.focus({ preventScroll: true });
    });
  };
}

const nameOf = (control: Element) => control.getAttribute("aria-label") ?? control.textContent;

/** The control in `parent` that has the kind and the name of `lost`. */
export function twinIn(parent: HTMLElement, lost: Element) {
  const candidates = [...parent.querySelectorAll<HTMLElement>(lost.tagName)];
  return candidates.find((each) => each.role === lost.role && nameOf(each) === nameOf(lost));
}
