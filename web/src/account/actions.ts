import { Trash2, UserRound, Users } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import type { Me } from "../api/types";
import { isPerson } from "../team/permissions";
import type { Action } from "../ui/Menu";

export const accountActions = (me: Me): Action[] => [
  ...(isPerson(me) ? [{ label: "Your account", icon: UserRound, run: () => navigate("/account") }] : []),
  ...(isPerson(me) ? [{ label: "Deleted workspaces", icon: Trash2, run: () => navigate("/bin") }] : []),
  ...(me.admin ? [{ label: "Users of this server", icon: Users, run: () => navigate("/account/users") }] : []),
];
