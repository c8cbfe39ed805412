import { useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export const MOD = IS_APPLE ? "⌘" : "Ctrl";

export function isShortcut(event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey">, key: string) {
  return (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === key;
}

export const isDialogOpen = () => document.querySelector(".dialog") !== null;

function useKeys(matches: (event: KeyboardEvent) => boolean, run: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!matches(event)) return;
    event.preventDefault();
    if (!event.repeat && !isDialogOpen()) run();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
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

/** Runs on an Escape that nothing else has taken, such as a dialog, a menu or a list of completions. */
export function useEscape(run: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.repeat || event.isComposing) return;
    if (!event.defaultPrevented && !isDialogOpen()) run();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

export function useDebounced<Value>(value: Value, ms: number) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

function onResize(notify: () => void) {
  window.addEventListener("resize", notify);
  return () => window.removeEventListener("resize", notify);
}

export function useWindowIsWiderThan(pixels: number) {
  return useSyncExternalStore(onResize, () => window.innerWidth > pixels);
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · hushpost`;
    return () => {
      document.title = "hushpost";
    };
  }, [title]);
}
