import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { revokeToken, tokensQuery } from "../api/team";
import type { Credential } from "../api/types";
import { hasExpired } from "./tokenExpiry";

/** A workspace to look in. It has a name where several are listed together. */
interface SearchedWorkspace {
  id: string;
  name?: string;
}

export interface FoundToken {
  token: Credential;
  workspace: SearchedWorkspace;
}

export interface LeftBehind {
  found: FoundToken[];
  pending: boolean;
  error?: Error | null;
  chosenIds: string[];
  setChosenIds: (ids: string[]) => void;
  revokeChosen: () => Promise<void>;
}

/** The working service tokens that a person made in `workspaces`, and which of them are to be revoked. */
export function useTokensLeftBehind(userId: string, workspaces: SearchedWorkspace[]): LeftBehind {
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const lists = useQueries({ queries: workspaces.map(({ id }) => ({ ...tokensQuery(id), staleTime: 0 })) });

  const found: FoundToken[] = [];
  for (const [index, workspace] of workspaces.entries()) {
    const { data: tokens = [], dataUpdatedAt = 0 } = lists[index] ?? {};
    for (const token of tokens) {
      if (token.createdBy?.id === userId && !hasExpired(token, dataUpdatedAt)) found.push({ token, workspace });
    }
  }

  async function revokeChosen() {
    for (const { token } of found) {
      if (chosenIds.includes(token.id)) await revokeToken(token.id);
    }
  }

  return {
    found,
    pending: lists.some((list) => !list.isFetchedAfterMount),
    error: lists.find((list) => list.error)?.error,
    chosenIds,
    setChosenIds,
    revokeChosen,
  };
}
