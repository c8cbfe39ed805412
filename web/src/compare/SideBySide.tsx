import { MergeView } from "@codemirror/merge";
import { useLayoutEffect, useRef, useState } from "react";
import { DIFF_CONFIG, FOLDING, readOnlyText, showCarriageReturns } from "../diff/setup";
import { paintMasks } from "../editor/masks";
import { Button } from "../ui/Button";

interface SideBySideProps {
  label: string;
  before: string;
  after: string;
}

/** Two texts with their lines aligned and their differences marked. */
export function SideBySide({ label, before, after }: SideBySideProps) {
  const host = useRef<HTMLDivElement>(null);
  const [showsAll, setShowsAll] = useState(false);

  useLayoutEffect(() => {
    const sideOf = (text: string, side: string) => ({
      doc: showCarriageReturns(text),
      extensions: [readOnlyText(`${label}, ${side}`), paintMasks],
    });
    const view = new MergeView({
      parent: host.current ?? undefined,
      a: sideOf(before, "left"),
      b: sideOf(after, "right"),
      gutter: false,
      collapseUnchanged: showsAll || before === after ? undefined : FOLDING,
      diffConfig: DIFF_CONFIG,
    });
    return () => view.destroy();
  }, [label, before, after, showsAll]);

  // A folded stretch opens only by the mouse, so the keyboard gets a button.
  return (
    <div className="diff side-by-side">
      <div ref={host} />
      <div className="side-by-side-foot" data-unfolded={showsAll}>
        <Button small variant="ghost" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Fold unchanged lines" : "Show all lines"}
        </Button>
      </div>
    </div>
  );
}
