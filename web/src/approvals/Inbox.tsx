import "./approvals.css";

import { ShieldQuestion } from "lucide-react";
import { InfoDialog, openDialog } from "../ui/dialogs";
import { lazyPart } from "../ui/lazy";
import { usePendingApprovals } from "./usePendingApprovals";

const ApprovalList = lazyPart(() => import("./ApprovalList"), "ApprovalList");

function InboxDialog() {
  const approvals = usePendingApprovals();
  return (
    <InfoDialog title="Waiting for approval">
      {approvals.length > 0 ? <ApprovalList approvals={approvals} /> : <p className="soft">Nothing waits any more.</p>}
    </InfoDialog>
  );
}

/** Stands at the foot of the tree for as long as a call waits for the user. */
export function Inbox() {
  const waiting = usePendingApprovals().length;
  return (
    <div aria-live="polite">
      {waiting > 0 && (
        <button type="button" className="row inbox" onClick={() => openDialog(<InboxDialog />)}>
          <ShieldQuestion />
          Approvals ({waiting})
        </button>
      )}
    </div>
  );
}
