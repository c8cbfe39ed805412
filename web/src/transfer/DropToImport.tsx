import { Import } from "lucide-react";
import type { Me } from "../api/types";
import { may, mayStartWorkspace } from "../team/roles";
import { EmptyState } from "../ui/feedback";
import { isDialogOpen } from "../ui/shortcuts";
import { openImport } from "./openImport";
import { useFileDrop } from "./useFileDrop";

/** Into a new workspace, or one that the user edits. */
export const mayImport = (me: Me) => mayStartWorkspace(me) || Object.keys(me.roles).some((id) => may("editor", id));

/** Opens the import dialog with what is dropped on the page. */
export function DropToImport({ me }: { me: Me }) {
  const held = useFileDrop(
    (dropped) => openImport({ dropped }),
    () => mayImport(me) && !isDialogOpen(),
  );
  return (
    held && (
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
