import { EditorView } from "@codemirror/view";
import { useEffect, useMemo, useState, type RefObject } from "react";
import { Editor } from "../editor/Editor";
import { paintMasks } from "../editor/masks";
import { searching } from "../editor/searching";
import { blockSetup, languages, type Language } from "../editor/setups";
import { useDebounced } from "../ui/hooks";
import type { Format } from "./mediaTypes";
import { markPicked, pickedMark } from "./pickedMark";
import { useAnswer } from "./useAnswer";
import { canFilter, type Shown } from "./useView";
import { ValueBar } from "./ValueBar";

/** Text that is not formatted is often one line, which the highlighter can only parse whole. */
const LONGEST_COLOURED_RAW = 500_000;
const CARET_DELAY_MS = 60;

const languageOf: Record<Format, Language> = { json: "json", jsonLines: "json", xml: "xml", html: "xml", text: "text" };

interface BodyTextProps extends Shown {
  label: string;
  editor: RefObject<(() => EditorView | null) | null>;
}

/** One view of a body, with the value at the caret under it. Give it a new key for another view. */
export function BodyText({ label, source, view, editor }: BodyTextProps) {
  const [caret, setCaret] = useState<number>();
  const hasValues = canFilter(source) && !view.isInvalid;
  const isColoured = (hasValues && source.isFormatted) || view.text.length <= LONGEST_COLOURED_RAW;
  const language = isColoured ? languageOf[source.format] : "text";

  const extension = useMemo(() => {
    const followCaret = EditorView.updateListener.of(({ selectionSet, focusChanged, state, view }) => {
      if (selectionSet || (focusChanged && view.hasFocus)) setCaret(state.selection.main.head);
    });
    return [searching, blockSetup, languages[language], paintMasks, pickedMark, followCaret];
  }, [language]);

  const offset = useDebounced(caret, CARET_DELAY_MS);
  const question = useMemo(
    () => (hasValues && offset !== undefined ? { source, offset } : undefined),
    [hasValues, source, offset],
  );
  const { value, problem } = useAnswer(question)?.answer ?? {};

  useEffect(() => {
    // Painting all of an object would paint the whole pane.
    const isSingle = value && !["object", "array", "element"].includes(value.kind);
    editor.current?.()?.dispatch({ effects: markPicked.of(isSingle ? value : undefined) });
  }, [editor, value]);

  return (
    <>
      <Editor ref={editor} className="block" label={label} value={view.text} extension={extension} />
      {hasValues && <ValueBar value={value} problem={problem} format={source.format} />}
    </>
  );
}
