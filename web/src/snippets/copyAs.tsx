import { Code } from "lucide-react";
import type { SavedRequest } from "../api/types";
import { InWorkspace } from "../team/InWorkspace";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import type { Action } from "../ui/Menu";

const CopyAsDialog = lazyDialog(() => import("./CopyAsDialog"), "CopyAsDialog");

export const copyAsCode = (saved: SavedRequest): Action => ({
  label: "Copy as cURL or code",
  icon: Code,
  run: () =>
    openDialog(
      <InWorkspace id={saved.workspaceId}>
        <CopyAsDialog saved={saved} />
      </InWorkspace>,
    ),
});
