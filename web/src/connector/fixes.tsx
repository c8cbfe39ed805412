import type { Execution } from "../api/types";
import type { OpenRequest } from "../request/useOpenRequest";
import { Notice } from "../ui/feedback";
import { ConnectorNotice } from "./ConnectorNotice";
import { lacksConnector, needsConnector, NOT_CONNECTED } from "./problems";

/** The way to mend an execution with `hushpost connect`, if that is what it lacked and the user may do so. */
export function connectorFixes({ error, via }: Execution, open: OpenRequest) {
  const { sendFrom, preview, isPreviewAwaited } = open;
  if (!error || !needsConnector(error) || !sendFrom.mayChoose) return undefined;

  const isConnected = sendFrom.via === "me" && !isPreviewAwaited && preview.data && !lacksConnector(preview.data);
  const lackedConnector = error.code === NOT_CONNECTED || via !== "me";
  if (lackedConnector && isConnected) return <Notice tone="info">Your machine is connected now. Send again.</Notice>;

  return <ConnectorNotice problem={error} via={via} open={open} />;
}
