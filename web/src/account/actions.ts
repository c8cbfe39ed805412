import { UserRound, Users } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import type { Me } from "../api/types";
import { isPerson } from "../team/roles";
import type { Action } from "../ui/Menu";

export const accountActions = (me: Me): Action[] => [
  ...(isPerson(me) ? [{ label: "Your account", icon: UserRound, run: () => navigate("/account") }] : []),
  ...(me.admin ? [{ label: "Users of this server", icon: Users, run: () => navigate("/account/users") }] : []),
];
