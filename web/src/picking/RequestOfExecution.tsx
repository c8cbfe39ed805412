import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { thingQuery, updateRequest } from "../api/things";
import type { Execution, SavedRequest } from "../api/types";
import { useDraft } from "../drafts/useDraft";
import type { EditedRequest } from "../request/edited";
import { linkTo } from "../things/kinds";
import { Loading } from "../ui/feedback";
import { TargetContext } from "./target";

function WithDraft({ saved, children }: { saved: SavedRequest; children: ReactNode }) {
  const draft = useDraft<SavedRequest, EditedRequest>(saved, updateRequest);
  const showTab = (tab: string) => navigate(linkTo(saved, tab));
  return <TargetContext value={{ draft, showTab }}>{children}</TargetContext>;
}

/** Lets a response outside its request's page add captures, tests and examples to that request, if it is still there. */
export function RequestOfExecution({ execution, children }: { execution: Execution; children: ReactNode }) {
  const { data: thing, isFetched } = useQuery(thingQuery(execution.requestId));

  if (thing?.kind === "request") return <WithDraft saved={thing}>{children}</WithDraft>;
  return isFetched ? children : <Loading />;
}
