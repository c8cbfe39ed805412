import { Columns2, FilePlus2, RotateCw, Trash2 } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { deleteExecution } from "../api/executions";
import type { Execution, Thing } from "../api/types";
import { linkToComparison } from "../compare/link";
import { useMay } from "../team/permissions";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { ActionsMenu, type Action } from "../ui/Menu";
import { attempt, toast } from "../ui/toasts";
import type { SourceProps } from "./ExecutionSource";
import { makeRequest } from "./makeRequest";
import { findPrevious } from "./previous";
import { savedRequestToRepeat } from "./repeat";
import { SendAgainDialog } from "./SendAgainDialog";
import type { Source } from "./source";

async function compareWithPrevious(execution: Execution, source: Source) {
  const previous = await findPrevious(execution, source.request?.id);
  if (previous) navigate(linkToComparison(previous, execution));
  else toast("No earlier execution of this request was found.");
}

function askToDelete(execution: Execution, project: Thing) {
  const consequence = "It is taken out of the project's history for everyone. It cannot be undone.";
  confirm("Delete this record?", consequence, "Delete", async () => {
    await deleteExecution(execution.id);
    navigate(linkTo(project, "history"), { replace: true });
  });
}

export function ExecutionActions({ execution, source, project }: SourceProps & { project: Thing }) {
  const mayEdit = useMay("editor");
  const maySendAgain = useMay(savedRequestToRepeat(execution, source) ? "runner" : "editor");

  const compare: Action = {
    label: "Compare with the one before",
    icon: Columns2,
    run: () => attempt(compareWithPrevious(execution, source)),
  };
  const make: Action = {
    label: "Make a request of it",
    icon: FilePlus2,
    run: () => attempt(makeRequest(execution, source)),
  };
  const remove: Action = {
    label: "Delete this record",
    icon: Trash2,
    danger: true,
    run: () => askToDelete(execution, project),
  };

  return (
    <span className="row">
      {maySendAgain && (
        <Button icon={RotateCw} onClick={() => openDialog(<SendAgainDialog execution={execution} source={source} />)}>
          Send again
        </Button>
      )}
      <ActionsMenu label="Actions for this execution" groups={mayEdit ? [[compare, make], [remove]] : [[compare]]} />
    </span>
  );
}
