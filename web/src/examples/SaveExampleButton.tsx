import { BookmarkPlus } from "lucide-react";
import { use, useState } from "react";
import type { Execution } from "../api/types";
import { TargetContext } from "../picking/target";
import { useMay } from "../team/permissions";
import { IconButton } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { TextField } from "../ui/fields";
import { toast } from "../ui/toasts";
import { saveExample } from "./saving";

const TITLE = "Save as an example";
const HINT =
  "Everyone who can read the request sees it, and exports hold it. Secrets are masked as in history, and cookies are left out. Other data, such as a customer's name, stays.";

function SaveExampleDialog({ execution: { id, requestId, response } }: { execution: Execution }) {
  const [name, setName] = useState(response?.reason ?? "");

  async function save() {
    await saveExample(requestId, id, name.trim());
    toast("Saved under the request's Examples");
  }

  return (
    <FormDialog title={TITLE} submitLabel="Save" disabled={!name.trim()} onSubmit={save}>
      <TextField label="Name" hint={HINT} value={name} onChange={setName} />
    </FormDialog>
  );
}

export function SaveExampleButton({ execution }: { execution: Execution }) {
  const target = use(TargetContext);
  const mayEdit = useMay("editor");
  const { response, requestId } = execution;

  // A scratch request's executions belong to its project.
  const isOfSavedRequest = target?.draft.saved.id === requestId;
  if (!mayEdit || !isOfSavedRequest || !response || response.bodyEncoding === "base64") return null;

  return (
    <IconButton
      icon={BookmarkPlus}
      label={TITLE}
      onClick={() => openDialog(<SaveExampleDialog execution={execution} />)}
    />
  );
}
