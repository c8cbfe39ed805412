import type { Source } from "../transfer/sources";
import { Notice } from "../ui/feedback";
import { count, formatCount } from "../ui/format";

const MOST_SHOWN = 5;

/** How a review differs from the one that it replaces. */
export interface Outdated {
  differences: string[];
  /** The choices that still hold. */
  taken: string[];
  clearedTicks: number;
}

export function OutdatedNotice({ source, outdated }: { source: Source; outdated: Outdated }) {
  const { differences, clearedTicks } = outdated;

  // The page keeps the bytes of a file or a text, so only a spec at a URL can have changed.
  const changed = source.document.url ? "The project, or the spec at its URL," : "The project";

  return (
    <Notice tone="warn" title="Nothing was applied" alert>
      <p>
        {changed} changed while you were reviewing, so the two were compared again.{" "}
        {differences.length > 0 ? "This differs from what you saw:" : "The lists below are the same as before."}
      </p>
      {differences.length > 0 && (
        <ul className="review-differences breakable">
          {differences.slice(0, MOST_SHOWN).map((difference, index) => (
            <li key={index}>{difference}</li>
          ))}
          {differences.length > MOST_SHOWN && <li>And {formatCount(differences.length - MOST_SHOWN)} more.</li>}
        </ul>
      )}
      <p>
        {clearedTicks > 0 && `That has cleared ${count(clearedTicks, "tick")} of yours. `}
        Check the lists, then press <strong>Apply</strong> again.
      </p>
    </Notice>
  );
}
