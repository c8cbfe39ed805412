import type { Imported } from "../api/types";
import { Button } from "../ui/Button";
import { InfoDialog } from "../ui/dialogs";
import { count, formatList } from "../ui/format";
import { copyableWarnings, Warnings } from "./Warnings";

export function ImportReport({ imported, another }: { imported: Imported; another: () => void }) {
  const { requests, environmentIds, warnings } = imported;
  const made = [
    ...(requests > 0 || environmentIds.length === 0 ? [count(requests, "request")] : []),
    ...(environmentIds.length > 0 ? [count(environmentIds.length, "environment")] : []),
  ];
  return (
    <InfoDialog
      title={`Imported ${formatList(made)}`}
      wide={warnings.length > 0}
      copyable={copyableWarnings(warnings)}
      action={<Button onClick={another}>Import another</Button>}
    >
      {warnings.length > 0 ? (
        <>
          <p className="soft">These warnings are shown this once. Copy them to go through them later.</p>
          <Warnings warnings={warnings} />
        </>
      ) : (
        <p className="soft">There were no warnings.</p>
      )}
    </InfoDialog>
  );
}
