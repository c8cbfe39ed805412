import { useEffect, useEffectEvent } from "react";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export const MOD = IS_APPLE ? "⌘" : "Ctrl";

export function isShortcut(event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey">, key: string) {
  return (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === key;
}

export const isDialogOpen = () => document.querySelector(".dialog") !== null;

function useKeyDown(target: GlobalEventHandlers, listener: (event: KeyboardEvent) => void) {
  const onKey = useEffectEvent(listener);
  useEffect(() => {
    target.addEventListener("keydown", onKey);
    return () => target.removeEventListener("keydown", onKey);
  }, [target]);
}

function useKeys(matches: (event: KeyboardEvent) => boolean, run: () => void) {
  useKeyDown(window, (event) => {
    if (!matches(event)) return;
    event.preventDefault();
    if (!event.repeat && !isDialogOpen()) run();
  });
}

/** Runs on Ctrl or ⌘ with `key`, wherever the focus is, unless a dialog is open. */
export function useShortcut(key: string, run: () => void) {
  useKeys((event) => isShortcut(event, key), run);
}

export const altShortcut = (key: string) => (IS_APPLE ? `⌃⌥${key}` : `Alt+${key}`);

/** On a Mac, Option alone types a character, so it takes Control too, and the key is known by its place. */
function isAltShortcut(event: KeyboardEvent, key: string) {
  const pressed = IS_APPLE ? event.code.replace("Key", "") : event.key;
  return event.altKey && event.ctrlKey === IS_APPLE && !event.metaKey && pressed.toLowerCase() === key;
}

/** Like `useShortcut`, for a key that the browser keeps to itself with Ctrl. */
export function useAltShortcut(key: string, run: () => void) {
  useKeys((event) => isAltShortcut(event, key), run);
}

/** An Escape that nothing else has taken, such as a dialog, a menu or a list of completions. */
function isFreeEscape(event: KeyboardEvent) {
  if (event.key !== "Escape" || event.repeat || event.isComposing) return false;
  return !event.defaultPrevented && !isDialogOpen();
}

export function useEscape(run: () => void) {
  useKeyDown(window, (event) => {
    if (isFreeEscape(event)) run();
  });
}

/** Takes an Escape before `useEscape` can: a key reaches the document before the window. */
export function useEscapeFirst(run: () => void) {
  useKeyDown(document, (event) => {
    if (!isFreeEscape(event)) return;
    event.preventDefault();
    run();
  });
}
