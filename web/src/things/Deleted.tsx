/** The page of a thing that was deleted while it was open, or while it had unsaved edits. */

import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { createContext, type ReactNode } from "react";
import { Link } from "wouter";
import { hasStatus } from "../api/client";
import type { Thing } from "../api/types";
import { bringBack } from "../bin/undo";
import type { EditedRequest } from "../request/edited";
import { mayMake, useMay } from "../team/permissions";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { EmptyState, ErrorNotice, Notice } from "../ui/feedback";
import { lazyDialog } from "../ui/lazy";
import { linkTo } from "./kinds";
import { useReportPlace } from "./place";

const SaveAsNewDialog = lazyDialog(() => import("../request/SaveAsNewDialog"), "SaveAsNewDialog");

export const IsDeleted = createContext(false);

const NO_ANCESTORS: Thing[] = [];

/** The bin lists only what was deleted directly, and not what went with it. */
async function bringBackAlone(thing: Thing) {
  try {
    await bringBack(thing);
  } catch (error) {
    if (!hasStatus(error, 404) || thing.kind === "workspace") throw error;
    throw new Error(
      "It is not in the bin by itself. If it was deleted with something that held it, restore that from the bin.",
    );
  }
}

function Restore({ thing, children }: { thing: Thing; children?: ReactNode }) {
  const restore = useMutation({ mutationFn: () => bringBackAlone(thing) });
  const bin = thing.kind === "workspace" ? "/bin" : linkTo({ kind: "workspace", id: thing.workspaceId }, "bin");
  if (!useMay("editor") || !mayMake(thing.kind)) return null;

  return (
    <div className="stack tight">
      <div className="row wrap">
        <Button small busy={restore.isPending} disabled={restore.isPending} onClick={() => restore.mutate()}>
          Restore from the bin
        </Button>
        {children}
        {restore.error && <Link href={bin}>Open the bin</Link>}
      </div>
      <ErrorNotice title="Not restored" error={restore.error} />
    </div>
  );
}

/** Stands above the edits. `edited` is the thing with them. */
export function DeletedNotice({ thing, edited }: { thing: Thing; edited: object }) {
  const saveAsNew = () => openDialog(<SaveAsNewDialog request={edited as EditedRequest} />);
  return (
    <Notice alert tone="warn" title={`This ${thing.kind} was deleted. Your edits are still here.`}>
      <Restore thing={thing}>
        {thing.kind === "request" && (
          <Button small onClick={saveAsNew}>
            Save as a new request
          </Button>
        )}
      </Restore>
    </Notice>
  );
}

export function DeletedPage({ thing }: { thing: Thing }) {
  useReportPlace(thing, NO_ANCESTORS);
  return (
    <EmptyState
      icon={Trash2}
      title={`The ${thing.kind} “${thing.name}” was deleted`}
      action={<Restore thing={thing} />}
    >
      It waits in the bin, unless an owner has removed it for good.
    </EmptyState>
  );
}
