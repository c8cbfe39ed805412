import { useState } from "react";
import type { Version, Versioned } from "../api/types";
import type { KnownNames } from "../diff/describeFields";
import { DiffView } from "../diff/DiffView";
import { Notice } from "../ui/feedback";
import { optionsOf, Segmented } from "../ui/fields";
import { hasNewSecretValue, linesOf } from "./changes";

const baselines = { previous: "What it changed", current: "Compared with now" };

interface ComparisonProps {
  version: Version;
  /** Absent for the oldest version that is kept. */
  previous?: Version;
  /** Absent where `version` is itself the current one. */
  current?: Versioned;
  names?: KnownNames;
}

function WhatItChanged({ version, previous, names }: ComparisonProps) {
  const { revision, actor, fields } = version;
  const before = linesOf(previous?.fields, names);
  const after = linesOf(fields, names);
  const hasNewSecret = previous !== undefined && hasNewSecretValue(previous.fields, fields);
  const isSecretAlone = hasNewSecret && before === after;

  return (
    <>
      {hasNewSecret && (
        <Notice tone="plain">
          <p>
            {actor ?? "Someone"} changed the secret's value. Earlier values are not kept, so Restore leaves the value
            alone.
          </p>
        </Notice>
      )}
      {!isSecretAlone && (
        <DiffView
          before={before}
          after={after}
          beforeLabel={previous ? `Version ${previous.revision}` : "No earlier version"}
          afterLabel={`Version ${revision}`}
        />
      )}
    </>
  );
}

/** A version beside the one before it, or beside how things are now, which is what restoring it would change. */
export function Comparison(props: ComparisonProps) {
  const { version, current, names } = props;
  const [baseline, setBaseline] = useState<keyof typeof baselines>("previous");

  return (
    <>
      {current && (
        <div className="row">
          <Segmented label="Compare" value={baseline} options={optionsOf(baselines)} onChange={setBaseline} />
        </div>
      )}
      {current && baseline === "current" ? (
        <DiffView
          before={linesOf(current, names)}
          after={linesOf(version.fields, names)}
          beforeLabel="Now"
          afterLabel={`Version ${version.revision}`}
        />
      ) : (
        <WhatItChanged {...props} />
      )}
    </>
  );
}
