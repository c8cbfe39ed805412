/** What to offer the user. The server decides whether it is allowed. */

import { createContext, use } from "react";
import { queryClient } from "../api/cache";
import { meQuery } from "../api/session";
import type { Me, Role } from "../api/types";
import { useMe } from "../session/useMe";
import { usePlace } from "../things/place";

const ranks: Record<Role, number> = { viewer: 1, runner: 2, editor: 3, owner: 4 };

const cachedMe = () => queryClient.getQueryData(meQuery.queryKey);

export function roleIn(me: Me | null | undefined, workspaceId: string) {
  return me?.admin ? "owner" : me?.roles[workspaceId];
}

function hasRole(me: Me | null | undefined, needed: Role, workspaceId: string) {
  const held = roleIn(me, workspaceId);
  return held !== undefined && ranks[held] >= ranks[needed];
}

/** Whether to offer something that takes `role`. */
export const may = (role: Role, workspaceId: string) => hasRole(cachedMe(), role, workspaceId);

export const WorkspaceContext = createContext<string | undefined>(undefined);

/** The workspace of the page. A dialog stands outside the page, and goes by the one behind it. */
export function useWorkspaceId() {
  const behind = usePlace(({ thing }) => thing?.workspaceId);
  return use(WorkspaceContext) ?? behind ?? "";
}

/** Like `may`, for the workspace of the page. */
export function useMay(role: Role) {
  return hasRole(useMe(), role, useWorkspaceId());
}

/** A service's token belongs to one workspace, and has no account to manage. */
export const isPerson = (me: Me | null | undefined) => me?.kind !== "service";

export const mayStartWorkspace = (me: Me | null | undefined) => isPerson(me) && me?.mayCreateWorkspaces === true;

/** Whether the server lets the user duplicate or restore this kind of thing, given the role for it. */
export const mayMake = (kind: string) => kind !== "workspace" || cachedMe()?.mayCreateWorkspaces === true;

/** Into a new workspace, or one that the user edits. */
export function mayImport(me: Me) {
  return mayStartWorkspace(me) || Object.keys(me.roles).some((id) => hasRole(me, "editor", id));
}
