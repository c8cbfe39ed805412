import { Import } from "lucide-react";
import type { Me } from "../api/types";
import { mayImport } from "../team/permissions";
import { EmptyState } from "../ui/feedback";
import { isDialogOpen } from "../ui/shortcuts";
import { openImport } from "./openImport";
import { useFileDrop } from "./useFileDrop";

/** Opens the import dialog with what is dropped on the page. */
export function DropToImport({ me }: { me: Me }) {
  const isDraggedOver = useFileDrop(
    (dropped) => openImport({ dropped }),
    () => mayImport(me) && !isDialogOpen(),
  );
  return (
    isDraggedOver && (
      <div className="backdrop drop-backdrop">
        <div className="floating">
          <EmptyState icon={Import} title="Drop it to import it">
            You choose where it goes next.
          </EmptyState>
        </div>
      </div>
    )
  );
}
