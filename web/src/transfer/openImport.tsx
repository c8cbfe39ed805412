import { Import } from "lucide-react";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import type { Action } from "../ui/Menu";
import type { OpenedFrom } from "./destinations";
import type { ImportProps } from "./ImportDialog";

const ImportDialog = lazyDialog(() => import("./ImportDialog"), "ImportDialog");

export function openImport(props: ImportProps = {}) {
  openDialog(<ImportDialog {...props} />);
}

export const importAction = (into?: string): Action => ({
  label: "Import",
  icon: Import,
  run: () => openImport({ into }),
});

export function ImportButton(openedFrom: OpenedFrom) {
  return (
    <Button icon={Import} onClick={() => openImport(openedFrom)}>
      Import
    </Button>
  );
}
