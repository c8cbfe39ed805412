import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Redirect } from "wouter";
import { hasStatus } from "../api/client";
import { collectionOf, thingQuery } from "../api/things";
import type { Thing } from "../api/types";
import { restoreCredentials } from "../drafts/credentials";
import { isVariable, useDrafts } from "../drafts/store";
import { RequestPage } from "../request/RequestPage";
import { InWorkspace } from "../team/InWorkspace";
import { Loaded } from "../ui/feedback";
import { lazyPart } from "../ui/lazy";
import { DeletedPage, IsDeleted } from "./Deleted";
import { linkTo } from "./kinds";

const GatewayPage = lazyPart(() => import("../gateways/GatewayPage"), "GatewayPage");
const ScopePage = lazyPart(() => import("../scope/ScopePage"), "ScopePage");

interface ThingPageProps {
  collection: string;
  id: string;
  tab?: string;
}

/** The thing as its draft remembers it, which is all there is of one that was deleted before the page loaded. */
function useRemembered(id: string) {
  const saved = useDrafts((drafts) => drafts[id]?.saved);
  return useMemo(() => (saved && !isVariable(saved) ? restoreCredentials(saved as Thing, {}) : undefined), [saved]);
}

export function ThingPage({ collection, id, tab }: ThingPageProps) {
  const { data, error, refetch } = useQuery(thingQuery(id));
  const remembered = useRemembered(id);
  const isDeleted = hasStatus(error, 404);

  function pageOf(thing: Thing) {
    if (collection !== collectionOf(thing.kind)) return <Redirect replace href={linkTo(thing, tab)} />;
    if (isDeleted && !remembered) return <DeletedPage thing={thing} />;
    if (thing.kind === "gateway") return <GatewayPage saved={thing} tab={tab} />;
    return thing.kind === "request" ? (
      <RequestPage saved={thing} linkedTab={tab} />
    ) : (
      <ScopePage saved={thing} tab={tab} />
    );
  }

  return (
    <Loaded query={{ data: data ?? (isDeleted ? remembered : undefined), error, refetch }}>
      {(thing) => (
        <InWorkspace key={id} id={thing.workspaceId}>
          <IsDeleted value={isDeleted}>{pageOf(thing)}</IsDeleted>
        </InWorkspace>
      )}
    </Loaded>
  );
}
