import "../things/things.css";

import { EyeOff } from "lucide-react";
import { use } from "react";
import type { RequestDraft } from "../request/edited";
import { actionsFor } from "../things/actions";
import { useAncestors } from "../things/ancestors";
import { IsDeleted } from "../things/Deleted";
import { DraftProblem } from "../things/DraftProblem";
import { Breadcrumbs } from "../things/PageHeader";
import { useReportPlace } from "../things/place";
import { Button } from "../ui/Button";
import { Badge, Notice } from "../ui/feedback";
import { useTitle } from "../ui/hooks";
import { ActionsMenu } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { MOD, useShortcut } from "../ui/shortcuts";

export function ScratchHeader({ draft }: { draft: RequestDraft }) {
  const { saved } = draft;
  const ancestors = useAncestors(saved);
  const readOnly = useReadOnly();
  const isScopeDeleted = use(IsDeleted);
  useReportPlace(saved, ancestors);
  useTitle(saved.name);
  useShortcut("s", () => !readOnly && draft.save());

  return (
    <>
      <header className="page-header row">
        <div className="row grow">
          <Breadcrumbs things={ancestors} />
          <h1 className="truncate">{saved.name}</h1>
          <Badge icon={EyeOff}>Private until saved</Badge>
        </div>
        {!readOnly && (
          <Button title={`${MOD}+S`} onClick={draft.save}>
            Save
          </Button>
        )}
        <ActionsMenu label="Actions for this request" groups={actionsFor(saved)} />
      </header>
      <div className="stack tight page-problem">
        <p className="soft small">
          Only this browser has it. History shows its sends to you and the workspace's owners.
        </p>
        {readOnly && <Notice tone="warn">Sending a scratch request takes the editor role.</Notice>}
        {isScopeDeleted && (
          <Notice alert tone="warn" title={`Its ${saved.folderId ? "folder" : "project"} was deleted`}>
            <p>What you typed is still here. Save it in another place to send it.</p>
          </Notice>
        )}
        <DraftProblem draft={draft} />
      </div>
    </>
  );
}
