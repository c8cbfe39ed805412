import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { hasStatus } from "../api/client";
import { isScratch, SCRATCH_NAME, storedIdOf } from "../api/scratch";
import { thingQuery } from "../api/things";
import type { SavedRequest } from "../api/types";
import { useDrafts, type Entry } from "../drafts/store";
import type { EditedRequest } from "../request/edited";
import { hasContents, titleOfScratch } from "../scratch/contents";
import { shownMethodOf } from "../websocket/urls";
import { changeTabs } from "./store";
import { withClosed } from "./tabList";

export interface TabRequest {
  name: string;
  method: string;
  isUnsaved: boolean;
  /** It was deleted or is out of the user's reach, and has a tab for the sake of its draft. */
  isGone: boolean;
}

const UNREAD: TabRequest = { name: "…", method: "", isUnsaved: false, isGone: false };
const EMPTY_SCRATCH = { name: SCRATCH_NAME, method: "GET", url: "" };

/** What a tab shows. The tab of a request that is gone closes, unless the request has a draft. */
export function useTabRequest(id: string): TabRequest | undefined {
  // The page of a request reads it afresh. A tab relies on the live connection.
  const { data, error } = useQuery({ ...thingQuery(storedIdOf(id)), refetchOnMount: false });
  const draft = useDrafts((drafts) => drafts[id]) as Entry<SavedRequest, EditedRequest> | undefined;
  const isGone = hasStatus(error, 404) || hasStatus(error, 403);
  const closes = isGone && !draft;

  useEffect(() => {
    if (closes) changeTabs((list) => withClosed(list, [id]));
  }, [closes, id]);

  if (closes) return undefined;
  if (isScratch(id)) {
    const method = shownMethodOf({ ...EMPTY_SCRATCH, ...draft?.changes });
    return { name: titleOfScratch(draft?.changes), method, isUnsaved: hasContents(draft?.changes), isGone };
  }

  const saved = data?.kind === "request" ? data : draft?.saved;
  if (!saved) return UNREAD;
  return {
    name: saved.name,
    method: shownMethodOf({ ...saved, ...draft?.changes }),
    isUnsaved: Boolean(draft),
    isGone,
  };
}
