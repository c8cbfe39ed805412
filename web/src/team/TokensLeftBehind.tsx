import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { revokeToken, tokensQuery } from "../api/team";
import type { Credential } from "../api/types";
import { ErrorNotice, Notice } from "../ui/feedback";
import { CheckField } from "../ui/fields";
import { count } from "../ui/format";
import { roles } from "./roles";

/** A workspace to look in. It has a name where several are listed together. */
interface Searched {
  id: string;
  name?: string;
}

interface Found {
  token: Credential;
  workspace: Searched;
}

export interface LeftBehind {
  found: Found[];
  pending: boolean;
  error?: Error | null;
  chosenIds: string[];
  setChosenIds: (ids: string[]) => void;
  revokeChosen: () => Promise<void>;
}

export function hasExpired(token: Credential, now: number) {
  return token.expiresAt ? Date.parse(token.expiresAt) < now : false;
}

/** The working service tokens that a person made in `workspaces`, and which of them are to be revoked. */
export function useTokensLeftBehind(userId: string, workspaces: Searched[]): LeftBehind {
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const lists = useQueries({ queries: workspaces.map(({ id }) => ({ ...tokensQuery(id), staleTime: 0 })) });

  const found: Found[] = [];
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

function describe({ token, workspace }: Found) {
  const role = token.role ? roles[token.role].title : "Token";
  const where = workspace.name ? ` in ${workspace.name}` : "";
  return role + where + (token.readSecrets ? ", reads secrets" : "");
}

/** Offers to revoke a person's service tokens, which are accounts of their own and so outlive that person's access. */
export function TokensLeftBehind({ tokens, maker }: { tokens: LeftBehind; maker: string }) {
  const { found, error, chosenIds, setChosenIds } = tokens;

  function choose(id: string, chosen: boolean) {
    const others = chosenIds.filter((other) => other !== id);
    setChosenIds(chosen ? [...others, id] : others);
  }

  return (
    <>
      <ErrorNotice title="Some tokens could not be listed" error={error} />
      {found.length > 0 && (
        <Notice tone="warn" title={`${maker} made ${count(found.length, "service token")}`}>
          <p>One that was made in the browser goes on working, for anyone who has a copy, unless you revoke it.</p>
          {found.map((each) => (
            <CheckField
              key={each.token.id}
              label={`Revoke “${each.token.name}”`}
              hint={describe(each)}
              value={chosenIds.includes(each.token.id)}
              onChange={(chosen) => choose(each.token.id, chosen)}
            />
          ))}
        </Notice>
      )}
    </>
  );
}
