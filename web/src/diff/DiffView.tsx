import { unifiedMergeView } from "@codemirror/merge";
import { EditorView } from "@codemirror/view";
import clsx from "clsx";
import { useLayoutEffect, useRef, useState } from "react";
import { Button } from "../ui/Button";
import { DIFF_CONFIG, FOLDING, readOnlyText, showCarriageReturns } from "./setup";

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
        readOnlyText(`From ${beforeLabel} to ${afterLabel}`),
        unifiedMergeView({
          original: showCarriageReturns(before),
          gutter: false,
          mergeControls: false,
          syntaxHighlightDeletions: false,
          collapseUnchanged: showsAll ? undefined : FOLDING,
          diffConfig: DIFF_CONFIG,
        }),
      ],
    });
    return () => view.destroy();
  }, [before, after, beforeLabel, afterLabel, showsAll]);

  return (
    <div className={clsx("diff", { "from-nothing": before === "" })}>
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
