import { useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { queryClient } from "../api/cache";
import { meQuery } from "../api/session";
import type { Me, Role } from "../api/types";
import { usePlace } from "../things/place";

/** Each role, weakest first, with what it can do. */
export const roles: Record<Role, { title: string; can: string }> = {
  viewer: { title: "Viewer", can: "Reads, previews and sees history. Secrets stay masked." },
  runner: { title: "Runner", can: "Reads, and sends and runs what is saved." },
  editor: { title: "Editor", can: "Changes and sends anything. Writes secrets, but cannot reveal them." },
  owner: { title: "Owner", can: "Edits, reveals secrets, and manages members, tokens and secret stores." },
};

export const roleOptions = (Object.keys(roles) as Role[]).map((value) => ({ value, label: roles[value].title }));

const rank = (role: Role | undefined) => roleOptions.findIndex(({ value }) => value === role);

export const roleIn = (me: Me | null | undefined, workspaceId: string) =>
  me?.admin ? "owner" : me?.roles[workspaceId];

/** Whether to offer something that takes `role`. The server decides whether it is allowed. */
export const may = (role: Role, workspaceId: string) =>
  rank(roleIn(queryClient.getQueryData(meQuery.queryKey), workspaceId)) >= rank(role);

export const WorkspaceContext = createContext<string | undefined>(undefined);

/** The workspace of the page. A dialog stands outside the page, and goes by the one behind it. */
export function useWorkspaceId() {
  const behind = usePlace(({ thing }) => thing?.workspaceId);
  return use(WorkspaceContext) ?? behind ?? "";
}

/** Like `may`, for the workspace of the page. */
export function useMay(role: Role) {
  const workspaceId = useWorkspaceId();
  return rank(roleIn(useMe(), workspaceId)) >= rank(role);
}

/** A service's token belongs to one workspace, and has no account to manage. */
export const isPerson = (me: Me | null | undefined) => me?.kind !== "service";

export const mayStartWorkspace = (me: Me | null | undefined) => isPerson(me) && me?.mayCreateWorkspaces === true;

/** Whether the server lets the user duplicate or restore this kind of thing, given the role for it. */
export const mayMake = (kind: string) =>
  kind !== "workspace" || queryClient.getQueryData(meQuery.queryKey)?.mayCreateWorkspaces === true;

export const useMe = () => useQuery({ ...meQuery, refetchOnMount: false }).data;
