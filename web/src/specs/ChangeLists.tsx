import "./specs.css";

import { Archive, History, Pencil, Plus, TriangleAlert } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { SpecChange } from "../api/types";
import { Button } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { Checkbox } from "../ui/fields";
import { count } from "../ui/format";
import { GroupList } from "../ui/GroupList";
import { Method } from "../ui/Method";
import { FieldChanges } from "./FieldChanges";
import { listTitles, type Review } from "./review";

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
      {change.fields.length === 0 && <p className="soft small">It is in the spec, and was not added.</p>}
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
      {change.method && (
        <p className="row small">
          <Method method={change.method} /> <code className="grow breakable">{change.url}</code>
        </p>
      )}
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
  review: Review;
  /** The ids of the things whose conflicts the spec wins. */
  taken: string[];
  /** Absent once it is too late to choose. */
  onTake?: (taken: string[]) => void;
}

const conflictLooks = {
  conflicts: {
    icon: TriangleAlert,
    tone: "warn",
    hint: "These stay as they are now unless you take the spec's. To take one later, compare with this same document again.",
  },
  declined: {
    icon: History,
    tone: "plain",
    hint: "An earlier update from this document left these conflicts as they were. You can still take the spec's.",
  },
} as const;

function Conflicts({ list, review, taken, onTake }: ChangeListsProps & { list: keyof typeof conflictLooks }) {
  const { icon, tone, hint } = conflictLooks[list];
  const takeable = new Set(review[list].map(({ scopeId }) => scopeId));
  const takenElsewhere = taken.filter((id) => !takeable.has(id));
  const takesAll = taken.length - takenElsewhere.length === takeable.size;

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
      title={listTitles[list]}
      icon={icon}
      tone={tone}
      hint={`${hint} If you take a new address, your credentials will be sent to it.`}
      action={
        onTake &&
        takeable.size > 1 && (
          <Button small onClick={() => onTake(takesAll ? takenElsewhere : [...takenElsewhere, ...takeable])}>
            {takesAll ? "Take none" : "Take all"}
          </Button>
        )
      }
      items={review[list]}
    >
      {(change) => <Changed change={change}>{tickFor(change)}</Changed>}
    </GroupList>
  );
}

/** What an update from a spec would do. What needs a decision comes first. */
export function ChangeLists(props: ChangeListsProps) {
  const { added, changed, removed } = props.review;

  return (
    <>
      <Conflicts list="conflicts" {...props} />
      <GroupList title={listTitles.added} icon={Plus} tone="good" items={added}>
        {(change) => <Added change={change} />}
      </GroupList>
      <GroupList title={listTitles.changed} icon={Pencil} tone="info" items={changed}>
        {(change) => <Changed change={change} />}
      </GroupList>
      <GroupList
        title={listTitles.removed}
        icon={Archive}
        tone="plain"
        hint="The spec no longer has these. They stay, and can still be sent."
        items={removed}
      >
        {(change) => <Heading change={change} />}
      </GroupList>
      <Conflicts list="declined" {...props} />
    </>
  );
}
