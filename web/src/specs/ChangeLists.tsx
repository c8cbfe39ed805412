import "./specs.css";

import { Archive, Pencil, Plus, TriangleAlert } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { SpecChange, SpecComparison } from "../api/types";
import { Button } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { Checkbox } from "../ui/fields";
import { count } from "../ui/format";
import { GroupList } from "../ui/GroupList";
import { FieldChanges } from "./FieldChanges";

function Heading({ change, children }: { change: SpecChange; children?: ReactNode }) {
  return (
    <div className="row wrap">
      <span className="row grow change-name">
        <span>
          <span className="soft">{change.folders.map((folder) => `${folder} / `).join("")}</span>
          <strong>{change.name}</strong>
        </span>
        {change.kind !== "request" && <Badge>{change.kind}</Badge>}
      </span>
      {children}
    </div>
  );
}

function Changed({ change, children }: { change: SpecChange; children?: ReactNode }) {
  return (
    <div className="stack tight">
      <Heading change={change}>{children}</Heading>
      <FieldChanges fields={change.fields} />
    </div>
  );
}

/** All that a new thing holds is new, so its fields are folded away. */
function Added({ change }: { change: SpecChange }) {
  const [isOpen, setIsOpen] = useState(false);

  return (
    <>
      <Heading change={change} />
      {change.fields.length > 0 && (
        <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
          <summary className="soft small">{count(change.fields.length, "field")}</summary>
          {isOpen && <FieldChanges fields={change.fields} />}
        </details>
      )}
    </>
  );
}

interface ChangeListsProps {
  comparison: SpecComparison;
  /** The ids of the things whose conflicts the spec wins. */
  taken: string[];
  /** Absent once it is too late to choose. */
  onTake?: (taken: string[]) => void;
}

function Conflicts({ comparison: { conflicts }, taken, onTake }: ChangeListsProps) {
  const takeable = conflicts.map(({ scopeId }) => scopeId);
  const takesAll = taken.length === takeable.length;

  function tickFor({ scopeId, name }: SpecChange) {
    const choose = (takes: boolean) => onTake?.(takes ? [...taken, scopeId] : taken.filter((id) => id !== scopeId));
    return (
      <label className="row nowrap">
        <Checkbox
          label={`Take the spec's for ${name}`}
          value={taken.includes(scopeId)}
          onChange={choose}
          disabled={!onTake}
        />
        Take the spec's
      </label>
    );
  }

  return (
    <GroupList
      title="In conflict"
      icon={TriangleAlert}
      tone="warn"
      hint="These stay as they are now unless you take the spec's, and are not shown again. If you take a new address, your credentials will be sent to it."
      action={
        onTake &&
        takeable.length > 1 && (
          <Button small onClick={() => onTake(takesAll ? [] : takeable)}>
            {takesAll ? "Take none" : "Take all"}
          </Button>
        )
      }
      items={conflicts}
    >
      {(change) => <Changed change={change}>{tickFor(change)}</Changed>}
    </GroupList>
  );
}

/** What an update from a spec would do. What needs a decision comes first. */
export function ChangeLists(props: ChangeListsProps) {
  const { added, changed, removed } = props.comparison;

  return (
    <>
      <Conflicts {...props} />
      <GroupList title="Added" icon={Plus} tone="good" items={added}>
        {(change) => <Added change={change} />}
      </GroupList>
      <GroupList title="Changed" icon={Pencil} tone="info" items={changed}>
        {(change) => <Changed change={change} />}
      </GroupList>
      <GroupList
        title="Deprecated"
        icon={Archive}
        tone="plain"
        hint="The spec no longer has these. They stay, and can still be sent."
        items={removed}
      >
        {(change) => <Heading change={change} />}
      </GroupList>
    </>
  );
}
