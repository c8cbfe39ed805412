import "../diff/diff.css";

import { useState } from "react";
import { DiffView } from "../diff/DiffView";
import { Button } from "../ui/Button";
import { inWords, type FieldChange, type WordedChange } from "./fieldWords";

const LONGEST_PLAIN = 160;
const FIRST_SHOWN = 8;

const isLong = (text: string | null) => text !== null && (text.length > LONGEST_PLAIN || text.includes("\n"));

interface SideProps {
  sign: string;
  label: string;
  className: string;
  text: string | null;
}

function Side({ sign, label, className, text }: SideProps) {
  if (text === null) return null;

  return (
    <p className={`field-side mono ${className}`}>
      <span aria-hidden>{sign}</span>
      <span className="side-label">{label}: </span>
      {text === "" ? <em>empty</em> : <span>{text}</span>}
    </p>
  );
}

function Values({ current, incoming, isRow }: WordedChange) {
  if (!isRow && (isLong(current) || isLong(incoming))) {
    return <DiffView before={current ?? ""} after={incoming ?? ""} beforeLabel="Now" afterLabel="The spec" />;
  }

  return (
    <>
      <Side sign="−" label="Now" className="diff-before" text={current} />
      <Side sign="+" label="The spec" className="diff-after" text={incoming} />
    </>
  );
}

/** Each field as it is now, and as the spec has it. */
export function FieldChanges({ fields }: { fields: FieldChange[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? fields : fields.slice(0, FIRST_SHOWN);

  return (
    <>
      <dl className="stack tight">
        {shown.map(inWords).map((change, index) => (
          <div key={index}>
            <dt className="soft mono">{change.field}</dt>
            <dd>
              <Values {...change} />
            </dd>
          </div>
        ))}
      </dl>
      {fields.length > FIRST_SHOWN && (
        <Button small onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer fields" : `Show all ${fields.length} fields`}
        </Button>
      )}
    </>
  );
}
