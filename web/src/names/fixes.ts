import { createContext } from "react";
import { isScratch } from "../api/scratch";
import type { EnvironmentIds, Thing } from "../api/types";
import type { Environments } from "../environments/useEnvironments";
import { capitalized } from "../ui/format";
import type { Action } from "../ui/Menu";
import type { Places } from "./DefineDialog";

/** The ways in which a page can mend an unresolved name. */
export interface Fixes extends Places {
  /** The environments, where the user can switch between them. */
  selection?: { environments: Environments; inUse: EnvironmentIds };
  chooseTagsAndRelease?: Action;
  override?: (name: string) => void;
  /** Another request, which would capture it if it were sent. */
  capturer?: (name: string) => Thing | undefined;
  /** How to put another name in its place, if it stands in the page's own fields. */
  replacer?: (from: string, to: string) => (() => void) | undefined;
}

export const FixesContext = createContext<Fixes>({ scopes: [] });

const option = (title: string, name: string, value: string) => ({ value, label: `${title}: ${name}` });
const optionFor = ({ kind, name, id }: Thing) => option(capitalized(kind), name, id);

export function scopesInReach(thing: Thing, ancestors: Thing[], environments: Environments, inUse: EnvironmentIds) {
  const chain = [...ancestors, thing].filter(({ id }) => !isScratch(id)).reverse();
  const ofKind = (kind: Thing["kind"]) => chain.filter((each) => each.kind === kind).map(optionFor);
  const environment = (title: string, id: string | null) => (id ? [option(title, environments.nameOf(id), id)] : []);
  return [
    ...ofKind("request"),
    ...environment("Project environment", inUse.projectEnvironmentId),
    ...ofKind("folder"),
    ...ofKind("project"),
    ...environment("Workspace environment", inUse.workspaceEnvironmentId),
    ...ofKind(thing.kind === "library" ? "library" : "workspace"),
  ];
}
