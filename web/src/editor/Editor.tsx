import "./editor.css";

import { Annotation, Compartment, EditorState, Transaction, type Extension } from "@codemirror/state";
import { EditorView, placeholder as placeholderText, tooltips } from "@codemirror/view";
import { useEffectEvent, useImperativeHandle, useLayoutEffect, useRef, type Ref } from "react";
import { cspNonce } from "../ui/nonce";
import { useReadOnly } from "../ui/readOnly";
import { useIsRefused } from "../ui/refusedControls";
import { changesBetween } from "./changes";

interface EditorProps {
  label: string;
  value: string;
  /** Without it the text is read-only. */
  onChange?: (value: string) => void;
  /** Memoise it: a new value reconfigures the editor. */
  extension: Extension;
  placeholder?: string;
  autoFocus?: boolean;
  className: string;
  ref?: Ref<() => EditorView | null>;
}

const options = new Compartment();
const fromProps = Annotation.define<boolean>();

/** CodeMirror as a controlled React input. */
export function Editor({ label, value, onChange, extension, placeholder, autoFocus, className, ref }: EditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  // What the editor holds, kept so that a large document is not turned into a string just to compare it.
  const held = useRef("");
  const readOnly = useReadOnly() || !onChange;
  const isRefused = useIsRefused(label);
  const changed = useEffectEvent((text: string) => onChange?.(text));

  const mounted = useEffectEvent((created: EditorView) => autoFocus && created.focus());

  useImperativeHandle(ref, () => () => view.current, []);

  useLayoutEffect(() => {
    const created = new EditorView({
      parent: host.current ?? undefined,
      extensions: [
        EditorView.cspNonce.of(cspNonce),
        options.of([]),
        EditorView.updateListener.of((update) => {
          if (!update.docChanged || update.transactions.some((each) => each.annotation(fromProps))) return;
          // CodeMirror holds lines, not their endings. A text that came with CRLF keeps it.
          held.current = update.state.doc.sliceString(0, undefined, held.current.includes("\r\n") ? "\r\n" : "\n");
          changed(held.current);
        }),
      ],
    });
    view.current = created;
    held.current = "";
    mounted(created);
    return () => created.destroy();
  }, []);

  useLayoutEffect(() => {
    view.current?.dispatch({
      effects: options.reconfigure([
        extension,
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        isRefused ? EditorView.contentAttributes.of({ "aria-invalid": "true" }) : [],
        // A table or a pane would clip the list of completions.
        readOnly ? [] : tooltips({ parent: document.body }),
        placeholder && !readOnly ? placeholderText(placeholder) : [],
      ]),
    });
  }, [extension, label, placeholder, readOnly, isRefused]);

  useLayoutEffect(() => {
    if (!view.current || held.current === value) return;
    held.current = value;
    const { state } = view.current;
    view.current.dispatch({
      changes: changesBetween(state.doc.toString(), state.toText(value).toString()),
      annotations: [fromProps.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  return <div ref={host} className={`editor ${className}`} />;
}
