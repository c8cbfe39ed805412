import { RefreshCw } from "lucide-react";
import type { Project } from "../api/types";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import type { Action } from "../ui/Menu";

const UpdateDialog = lazyDialog(() => import("./UpdateDialog"), "UpdateDialog");

export const updateFromSpecAction = (project: Project): Action => ({
  label: "Update from a spec",
  icon: RefreshCw,
  run: () => openDialog(<UpdateDialog project={project} />),
});
