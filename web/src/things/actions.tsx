import { Copy, Download, FolderInput, Link2, Pencil, Play, Trash2 } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { isScratch } from "../api/scratch";
import {
  createEnvironment,
  createFolder,
  createLibrary,
  createProject,
  createWorkspace,
  duplicateThing,
  updateThing,
  type EnvironmentOwner,
} from "../api/things";
import type { Folder, Kind, Library, Project, Thing } from "../api/types";
import { newScratch } from "../scratch/openScratch";
import { copyAsCode } from "../snippets/copyAs";
import { updateFromSpecAction } from "../specs/updateAction";
import { may, mayMake } from "../team/permissions";
import { importAction } from "../transfer/openImport";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import type { Action } from "../ui/Menu";
import { copy } from "../ui/toasts";
import { kindIcons, linkTo } from "./kinds";
import { NameDialog } from "./NameDialog";

const NewGatewayDialog = lazyDialog(() => import("../gateways/NewGatewayDialog"), "NewGatewayDialog");
const NewRequestDialog = lazyDialog(() => import("../request/NewRequestDialog"), "NewRequestDialog");
const RunDialog = lazyDialog(() => import("../runs/RunDialog"), "RunDialog");
const ExportDialog = lazyDialog(() => import("../transfer/ExportDialog"), "ExportDialog");
const DeleteDialog = lazyDialog(() => import("./DeleteDialog"), "DeleteDialog");
const MoveDialog = lazyDialog(() => import("./MoveDialog"), "MoveDialog");

function creator(kind: Kind, create: (name: string) => Promise<Thing>): Action {
  const label = `New ${kind}`;
  const submit = async (name: string) => navigate(linkTo(await create(name)));
  return {
    label,
    icon: kindIcons[kind],
    run: () => openDialog(<NameDialog title={label} submitLabel="Create" onSubmit={submit} />),
  };
}

export const newWorkspace = creator("workspace", createWorkspace);

export const newEnvironment = (owner: EnvironmentOwner) =>
  creator("environment", (name) => createEnvironment(owner, name));

export const newLibrary = (workspaceId: string) => creator("library", (name) => createLibrary(workspaceId, name));

const newGateway = (project: Project): Action => ({
  label: "New gateway",
  icon: kindIcons.gateway,
  run: () => openDialog(<NewGatewayDialog project={project} />),
});

function newContents(parent: Project | Folder): Action[] {
  const { workspaceId, projectId } = parent;
  const folderId = parent.kind === "folder" ? parent.id : null;
  return [
    {
      label: "New request",
      icon: kindIcons.request,
      run: () => openDialog(<NewRequestDialog workspaceId={workspaceId} projectId={projectId} folderId={folderId} />),
    },
    creator("folder", (name) => createFolder(projectId, { name, parentId: folderId })),
  ];
}

/** What can be made inside a thing, the likeliest first. */
export function createActionsFor(thing: Thing): Action[] {
  if (!may("editor", thing.workspaceId)) return [];
  switch (thing.kind) {
    case "workspace":
      return [creator("project", (name) => createProject(thing.id, name)), newEnvironment(thing), newLibrary(thing.id)];
    case "project":
      return [...newContents(thing), newEnvironment(thing), newGateway(thing)];
    case "folder":
      return newContents(thing);
    default:
      return [];
  }
}

function runActionsFor(thing: Thing): Action[] {
  if ((thing.kind !== "project" && thing.kind !== "folder") || !may("runner", thing.workspaceId)) return [];
  return [{ label: "Run", icon: Play, run: () => openDialog(<RunDialog target={thing} />) }];
}

function transferActionsFor(thing: Thing): Action[] {
  if (thing.kind === "request") return [copyAsCode(thing)];

  const mayEdit = may("editor", thing.workspaceId);
  if (thing.kind === "workspace" && mayEdit) return [importAction(thing.id)];
  if (thing.kind !== "project") return [];

  const exporting = { label: "Export", icon: Download, run: () => openDialog(<ExportDialog project={thing} />) };
  return mayEdit ? [importAction(thing.id), updateFromSpecAction(thing), exporting] : [exporting];
}

/** Copying or deleting a whole workspace takes its owner. */
const mayManage = (thing: Thing) => may(thing.kind === "workspace" ? "owner" : "editor", thing.workspaceId);

export function askToRename(thing: Thing) {
  if (!may("editor", thing.workspaceId)) return;
  openDialog(
    <NameDialog
      title={`Rename ${thing.kind}`}
      submitLabel="Rename"
      initial={thing.name}
      onSubmit={(name) => updateThing(thing, { name })}
    />,
  );
}

function duplicate(thing: Exclude<Thing, Library>) {
  const submit = async (name: string) => navigate(linkTo(await duplicateThing(thing, name)));
  openDialog(
    <NameDialog
      title={`Duplicate ${thing.kind}`}
      submitLabel="Duplicate"
      initial={`${thing.name} copy`}
      onSubmit={submit}
    />,
  );
}

export function askToDelete(thing: Thing) {
  if (mayManage(thing)) openDialog(<DeleteDialog thing={thing} />);
}

function arrangeActionsFor(thing: Thing) {
  const actions: Action[] = [{ label: "Rename", icon: Pencil, run: () => askToRename(thing) }];
  if (thing.kind !== "library" && mayManage(thing) && mayMake(thing.kind)) {
    actions.push({ label: "Duplicate", icon: Copy, run: () => duplicate(thing) });
  }
  if (thing.kind === "folder" || thing.kind === "request") {
    actions.push({ label: "Move", icon: FolderInput, run: () => openDialog(<MoveDialog thing={thing} />) });
  }
  return actions;
}

/** All that can be done to a thing, in groups. Its row in the tree, its page and the palette offer this one list. */
export function actionsFor(thing: Thing): Action[][] {
  if (isScratch(thing.id)) return [transferActionsFor(thing)];

  const share = [
    ...transferActionsFor(thing),
    { label: "Copy link", icon: Link2, run: () => copy(location.origin + linkTo(thing), "Link") },
  ];
  if (!may("editor", thing.workspaceId)) return [runActionsFor(thing), share];

  const making = createActionsFor(thing);
  if (thing.kind === "project" || thing.kind === "folder") making.push(newScratch(thing.id));

  const deleting = { label: "Delete", icon: Trash2, danger: true, run: () => askToDelete(thing) };
  return [making, runActionsFor(thing), arrangeActionsFor(thing), share, mayManage(thing) ? [deleting] : []];
}
