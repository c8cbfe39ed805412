import { Import } from "lucide-react";
import type { Me } from "../api/types";
import { isPerson, may } from "../team/roles";
import { EmptyState } from "../ui/feedback";
import { isDialogOpen } from "../ui/shortcuts";
import { openImport } from "./openImport";
import { useFileDrop } from "./useFileDrop";

/** A person can always import, if only into a new workspace. */
export const mayImport = (me: Me) => isPerson(me) || Object.keys(me.roles).some((id) => may("editor", id));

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
