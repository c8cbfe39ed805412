import { useLayoutEffect, useRef, type SyntheticEvent } from "react";
import { changesBetween } from "./changes";

interface Caret {
  area: HTMLTextAreaElement;
  text: string;
  start: number;
  end: number;
}

/**
 * A text area that is given a new value puts its caret at the end. This puts it back beside the text that it was in.
 * Pass what it returns as `onSelect` and `onInput`.
 */
export function useSteadyCaret(value: string) {
  const caret = useRef<Caret>(undefined);

  useLayoutEffect(() => {
    if (!caret.current) return;
    const { area, text, start, end } = caret.current;
    if (area !== document.activeElement || area.value === text) return;

    const changes = changesBetween(text, area.value);
    caret.current = { area, text: area.value, start: changes.mapPos(start), end: changes.mapPos(end) };
    area.setSelectionRange(caret.current.start, caret.current.end);
  }, [value]);

  return ({ currentTarget: area }: SyntheticEvent<HTMLTextAreaElement>) => {
    caret.current = { area, text: area.value, start: area.selectionStart, end: area.selectionEnd };
  };
}
