import { useMutation } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { previewBareCall } from "../api/bareCall";
import { queryClient } from "../api/cache";
import { readExecution } from "../api/executions";
import { createRequest, requestsQuery } from "../api/things";
import type { Gateway, RequestFields } from "../api/types";
import { environmentIdsOf } from "../environments/slots";
import { LeftOutDialog } from "../history/LeftOutDialog";
import { requestFromRecord } from "../history/requestFromRecord";
import { NEW_REQUEST_SETTINGS } from "../request/settings";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { toast, toastFailure } from "../ui/toasts";
import { nameOfCall } from "./callName";

/** A refused call's record stays as it is when that call, or one like it, is saved. */
async function findSavedAlready(gateway: Gateway, { method, url }: RequestFields) {
  const requests = await queryClient.fetchQuery(requestsQuery(gateway.projectId));
  const inFolder = requests.filter(({ folderId }) => folderId === gateway.folderId);
  return inFolder.find((request) => request.method === method && request.url === url);
}

async function saveAsRequest(gateway: Gateway, executionId: string) {
  // A list of executions has no bodies.
  const execution = await readExecution(executionId);
  const bare = await previewBareCall(gateway.folderId ?? gateway.projectId, gateway.url, environmentIdsOf(execution));
  const name = nameOfCall(execution.request, bare);
  const { fields, leftOut } = requestFromRecord(execution, bare);

  const savedAlready = await findSavedAlready(gateway, fields);
  if (savedAlready) {
    navigate(linkTo(savedAlready));
    toast("This request already has the call's method and path.");
    return;
  }

  const request = await createRequest(gateway.projectId, {
    name,
    ...fields,
    ...environmentIdsOf(gateway),
    folderId: gateway.folderId,
    settings: NEW_REQUEST_SETTINGS,
  });
  navigate(linkTo(request));
  if (leftOut.length > 0) openDialog(<LeftOutDialog title="Saved, but not all of it" parts={leftOut} />);
}

interface SaveAsRequestButtonProps {
  gateway: Gateway;
  executionId: string;
  small?: boolean;
}

export function SaveAsRequestButton({ gateway, executionId, small }: SaveAsRequestButtonProps) {
  const saving = useMutation({
    mutationFn: () => saveAsRequest(gateway, executionId),
    onError: (error) => toastFailure(`Not saved. ${error.message}`),
  });
  return (
    <Button small={small} busy={saving.isPending} onClick={() => saving.isPending || saving.mutate()}>
      Save as request
    </Button>
  );
}
