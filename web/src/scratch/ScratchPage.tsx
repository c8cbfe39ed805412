import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { hasStatus } from "../api/client";
import { isScratch, storedIdOf } from "../api/scratch";
import { thingQuery } from "../api/things";
import type { SavedRequest } from "../api/types";
import { useDrafts } from "../drafts/store";
import { RequestPage } from "../request/RequestPage";
import { InWorkspace } from "../team/InWorkspace";
import { IsDeleted } from "../things/Deleted";
import { Loaded, NotFound } from "../ui/feedback";
import { blankScratch } from "./blank";

function InScope({ id }: { id: string }) {
  const { data: scope, error, refetch } = useQuery(thingQuery(storedIdOf(id)));
  const isScopeDeleted = hasStatus(error, 404);
  const remembered = useDrafts((drafts) => drafts[id]?.saved) as SavedRequest | undefined;
  const blank = useMemo(
    () => (scope?.kind === "project" || scope?.kind === "folder" ? blankScratch(id, scope) : undefined),
    [id, scope],
  );

  if (scope && !blank) return <NotFound />;
  return (
    <Loaded query={{ data: isScopeDeleted ? remembered : blank, error, refetch }}>
      {(request) => (
        <InWorkspace id={request.workspaceId}>
          <IsDeleted value={isScopeDeleted}>
            <RequestPage saved={request} />
          </IsDeleted>
        </InWorkspace>
      )}
    </Loaded>
  );
}

/** A request's own page, for a request that only this browser has. */
export function ScratchPage({ id }: { id: string }) {
  return isScratch(id) ? <InScope key={id} id={id} /> : <NotFound />;
}
