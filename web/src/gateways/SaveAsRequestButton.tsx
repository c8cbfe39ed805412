import { useMutation } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { queryClient } from "../api/cache";
import { readExecution } from "../api/executions";
import { previewBareCall } from "../api/gateways";
import { createRequest, requestsQuery } from "../api/things";
import type { Gateway, RequestFields } from "../api/types";
import { NEW_REQUEST_SETTINGS } from "../request/settings";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { InfoDialog, openDialog } from "../ui/dialogs";
import { toast } from "../ui/toasts";
import { requestFromCall } from "./requestFromCall";
import { environmentIdsOf } from "./selection";

function LeftOutDialog({ parts }: { parts: string[] }) {
  return (
    <InfoDialog title="Saved, but not all of it">
      <p>History keeps neither a secret nor a file, so the request lacks these. Fill in what it needs.</p>
      <ul className="bullets">
        {parts.map((part, index) => (
          <li key={index}>{part}</li>
        ))}
      </ul>
    </InfoDialog>
  );
}

/** A refused call's record stays as it is when that call, or one like it, is saved. */
async function findSavedAlready(gateway: Gateway, { method, url }: RequestFields) {
  const requests = await queryClient.fetchQuery(requestsQuery(gateway.projectId));
  const inFolder = requests.filter(({ folderId }) => folderId === gateway.folderId);
  return inFolder.find((request) => request.method === method && request.url === url);
}

async function saveAsRequest(gateway: Gateway, executionId: string) {
  // A list of executions has no bodies.
  const execution = await readExecution(executionId);
  const bareCall = await previewBareCall(gateway, environmentIdsOf(execution));
  const { fields, leftOut } = requestFromCall(gateway.url, execution.request, bareCall);

  const savedAlready = await findSavedAlready(gateway, fields);
  if (savedAlready) {
    navigate(linkTo(savedAlready));
    toast("This request already has the call's method and path.");
    return;
  }

  const request = await createRequest(gateway.projectId, {
    ...fields,
    ...environmentIdsOf(gateway),
    folderId: gateway.folderId,
    settings: NEW_REQUEST_SETTINGS,
  });
  navigate(linkTo(request));
  if (leftOut.length > 0) openDialog(<LeftOutDialog parts={leftOut} />);
}

export function SaveAsRequestButton({ gateway, executionId }: { gateway: Gateway; executionId: string }) {
  const saving = useMutation({
    mutationFn: () => saveAsRequest(gateway, executionId),
    onError: (error) => toast(`Not saved. ${error.message}`, true),
  });
  return (
    <Button small busy={saving.isPending} onClick={() => saving.isPending || saving.mutate()}>
      Save as request
    </Button>
  );
}
