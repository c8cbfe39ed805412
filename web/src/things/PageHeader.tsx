import "./things.css";

import { Archive, ChevronRight, Eye } from "lucide-react";
import { use, type ReactNode } from "react";
import { Link } from "wouter";
import type { Thing } from "../api/types";
import type { Revised } from "../drafts/store";
import type { Draft } from "../drafts/useDraft";
import { useMe } from "../session/useMe";
import { roleIn } from "../team/permissions";
import { Button } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { useTitle } from "../ui/hooks";
import { ActionsMenu } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { MOD, useShortcut } from "../ui/shortcuts";
import { toastFailure } from "../ui/toasts";
import { actionsFor } from "./actions";
import { useAncestors } from "./ancestors";
import { DeletedNotice, IsDeleted } from "./Deleted";
import { DraftProblem } from "./DraftProblem";
import { isDeprecated, linkTo } from "./kinds";
import { useReportPlace } from "./place";

export function Breadcrumbs({ things }: { things: Thing[] }) {
  return (
    things.length > 0 && (
      <nav className="breadcrumbs" aria-label="Breadcrumbs">
        {things.map((thing) => (
          <span key={thing.id}>
            <Link className="truncate" href={linkTo(thing)}>
              {thing.name}
            </Link>
            <ChevronRight />
          </span>
        ))}
      </nav>
    )
  );
}

interface PageHeaderProps<Saved extends Thing & Edited, Edited extends Revised> {
  draft: Draft<Saved, Edited>;
  /** The user has asked to save or to discard their edits. */
  onSettled?: () => void;
  children?: ReactNode;
}

/** The top of a thing's page: where it is, its unsaved edits, and its menu. */
export function PageHeader<Saved extends Thing & Edited, Edited extends Revised>({
  draft,
  onSettled,
  children,
}: PageHeaderProps<Saved, Edited>) {
  const thing = draft.saved;
  const ancestors = useAncestors(thing);
  const role = roleIn(useMe(), thing.workspaceId);
  const readOnly = useReadOnly();
  const isDeleted = use(IsDeleted);
  useReportPlace(thing, ancestors);
  useTitle(thing.name);
  useShortcut("s", save);

  function save() {
    const obstacle = isDeleted ? `This ${thing.kind} was deleted.` : draft.obstacle;
    if (obstacle) return toastFailure(`Not saved. ${obstacle}`);
    draft.save();
    onSettled?.();
  }

  function discard() {
    draft.discard();
    onSettled?.();
  }

  return (
    <>
      <header className="page-header row">
        <div className="row grow">
          <Breadcrumbs things={ancestors} />
          <h1 className="truncate" title={thing.name}>
            {thing.name}
          </h1>
          {thing.kind !== "request" && <Badge>{thing.kind}</Badge>}
          {isDeprecated({ ...thing, ...draft.changes }) && <Badge icon={Archive}>Deprecated</Badge>}
          {readOnly && role && <Badge icon={Eye}>Read-only as a {role}</Badge>}
          {draft.dirty && <Badge tone="warn">Unsaved</Badge>}
        </div>
        <div className="row page-actions">
          {children}
          {draft.dirty && (
            <Button variant="ghost" onClick={discard}>
              Discard
            </Button>
          )}
          {(draft.dirty || thing.kind === "request") && !readOnly && (
            <Button disabled={!draft.dirty} busy={draft.saving} title={`${MOD}+S`} onClick={save}>
              Save
            </Button>
          )}
          <ActionsMenu label={`Actions for this ${thing.kind}`} groups={actionsFor(thing)} />
        </div>
      </header>
      <div className="stack tight page-problem">
        {isDeleted && <DeletedNotice thing={thing} edited={draft.value} />}
        <DraftProblem draft={draft} />
      </div>
    </>
  );
}
