import { useQuery } from "@tanstack/react-query";
import { Terminal } from "lucide-react";
import { curlQuery } from "../api/transfer";
import type { SavedRequest } from "../api/types";
import { describe } from "../environments/useEnvironments";
import { useCall } from "../request/useCall";
import { InWorkspace } from "../team/InWorkspace";
import { InfoDialog, openDialog } from "../ui/dialogs";
import { Loaded, Notice } from "../ui/feedback";
import { CopyableText, Field } from "../ui/fields";
import type { Action } from "../ui/Menu";

/** It shows the command, since a page that is not served over HTTPS has no clipboard to put it in. */
function CurlDialog({ saved }: { saved: SavedRequest }) {
  const { call, draft, environments, inUse, given } = useCall(saved);
  const query = useQuery({ ...curlQuery(saved.id, call), enabled: !given.bodyProblem });
  const under = `${describe(environments, inUse)}${draft.dirty ? ", with your unsaved edits" : ""}`;
  const title = `“${saved.name}” as a cURL command`;
  if (given.bodyProblem) {
    return (
      <InfoDialog title={title}>
        <Notice tone="bad">{given.bodyProblem} Mend it under Inputs.</Notice>
      </InfoDialog>
    );
  }

  return (
    <InfoDialog wide title={title} copyable={query.data ? { what: "Command", text: query.data } : undefined}>
      <Loaded query={query}>
        {(command) => (
          <Field label={under} hint="A secret is a placeholder here, for you to fill in. Scripts do not run.">
            <CopyableText label="Command" rows={8} value={command} />
          </Field>
        )}
      </Loaded>
    </InfoDialog>
  );
}

export const copyAsCurl = (saved: SavedRequest): Action => ({
  label: "Copy as cURL",
  icon: Terminal,
  run: () =>
    openDialog(
      <InWorkspace id={saved.workspaceId}>
        <CurlDialog saved={saved} />
      </InWorkspace>,
    ),
});
