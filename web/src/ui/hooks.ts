import { useEffect, useState, useSyncExternalStore } from "react";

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
