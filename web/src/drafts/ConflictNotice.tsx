import "./drafts.css";

import { describeFields, type KnownNames } from "../diff/describeFields";
import { DiffView } from "../diff/DiffView";
import { wordsForSetting } from "../request/settings";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { count } from "../ui/format";
import type { Conflict } from "./useDraft";

/** One side of an overlap, as lines to compare. */
function textOf(field: string, value: unknown, names?: KnownNames) {
  const setting = wordsForSetting(field, value);
  if (setting) return setting;

  if (value === undefined) return "(removed)";
  if (typeof value === "string") return names?.get(value) ?? value;
  if (value === null) return "(none)";

  // A row is described as a list of one.
  const isRow =
    value instanceof Object && ("name" in value || "op" in value || "enabled" in value) && !("type" in value);
  return describeFields({ [field]: isRow ? [value] : value }, names);
}

interface ConflictNoticeProps {
  conflict: Conflict;
  names?: KnownNames;
}

/** Each part that both people changed, with the choice between the two. */
export function ConflictNotice({
  conflict: { colleague = "Someone else", overlaps, choose },
  names,
}: ConflictNoticeProps) {
  return (
    <Notice alert tone="warn" title={`${colleague} changed ${count(overlaps.length, "part")} that you changed too`}>
      <p>Everything else is merged. Nothing is saved or sent until you have chosen.</p>
      {overlaps.map(({ place, field, mine, theirs }, index) => {
        const title = place.join(" › ");
        return (
          <div key={`${title} ${index}`} className="stack tight overlap" role="group" aria-label={`Conflict: ${title}`}>
            <div className="row wrap">
              <strong className="grow breakable">{title}</strong>
              <Button small onClick={() => choose({ index, side: "theirs" })}>
                Take theirs
              </Button>
              <Button small onClick={() => choose({ index, side: "mine" })}>
                Keep mine
              </Button>
            </div>
            <DiffView
              before={textOf(field, theirs, names)}
              after={textOf(field, mine, names)}
              beforeLabel={colleague}
              afterLabel="You"
            />
          </div>
        );
      })}
    </Notice>
  );
}
