import "./diff.css";

import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "react";
import { Button } from "../ui/Button";
import { cspNonce } from "../ui/nonce";

/** Past this, the rest of a comparison is made roughly, so that two huge texts do not stall the page. */
const LONGEST_COMPARISON_MS = 200;

const FOLDING = { margin: 3, minSize: 4 };

/** CodeMirror would drop a carriage return, and hide a change that is only one of line endings. */
const showCarriageReturns = (text: string) => text.replaceAll("\r", "␍");

interface DiffViewProps {
  before: string;
  after: string;
  /** Whose or when each text is: "Version 3", "Yours". */
  beforeLabel?: string;
  afterLabel?: string;
}

/** What changed from one text to another, line by line. Lines that went are marked −, and those that came +. */
export function DiffView({ before, after, beforeLabel = "Before", afterLabel = "After" }: DiffViewProps) {
  const host = useRef<HTMLDivElement>(null);
  const [showsAll, setShowsAll] = useState(false);
  const mayFold = after.split("\n").length >= FOLDING.minSize;

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: showCarriageReturns(after),
      extensions: [
        EditorView.cspNonce.of(cspNonce),
        EditorView.lineWrapping,
        EditorView.editable.of(false),
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ "aria-label": `From ${beforeLabel} to ${afterLabel}`, tabindex: "0" }),
        unifiedMergeView({
          original: showCarriageReturns(before),
          gutter: false,
          mergeControls: false,
          syntaxHighlightDeletions: false,
          collapseUnchanged: showsAll ? undefined : FOLDING,
          diffConfig: { timeout: LONGEST_COMPARISON_MS },
        }),
      ],
    });
    return () => view.destroy();
  }, [before, after, beforeLabel, afterLabel, showsAll]);

  return (
    <div className="diff">
      <div className="row wrap diff-key small">
        <span className="diff-before truncate">− {beforeLabel}</span>
        <span className="diff-after truncate">+ {afterLabel}</span>
        <span className="grow soft">{before === after && "No difference"}</span>
        {mayFold && (
          <Button small variant="ghost" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Fold unchanged lines" : "Show all lines"}
          </Button>
        )}
      </div>
      <div ref={host} />
    </div>
  );
}
