import type { Via } from "../api/types";
import { choicesKey, choose, useChoices } from "../environments/current";
import { useMe } from "../session/useMe";
import { isPerson, may } from "../team/permissions";

export const viaLabels: Record<Via, string> = { server: "Server", me: "My machine" };

export const viaSentences: Record<Via, string> = {
  server: "The request leaves from the hushpost server, not from this browser.",
  me: "The hushpost server sends the request through your machine.",
};

/** Where a user's sends and runs in one project leave from. */
export interface SendFrom {
  via: Via;
  /** A connector's owner can read its plain traffic, so it is for people who are editors. */
  mayChoose: boolean;
  choose: (via: Via) => void;
}

export function useSendFrom({ workspaceId, projectId }: { workspaceId: string; projectId: string }): SendFrom {
  const mayChoose = isPerson(useMe()) && may("editor", workspaceId);
  const chosen = useChoices((all) => all[choicesKey(projectId)]?.via);
  return {
    via: mayChoose && chosen ? chosen : "server",
    mayChoose,
    choose: (via) => choose(projectId, { via }),
  };
}
