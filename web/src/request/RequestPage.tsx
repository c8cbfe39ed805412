import "./request.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import { isScratch } from "../api/scratch";
import { requestsQuery } from "../api/things";
import type { SavedRequest } from "../api/types";
import { hasDocs } from "../docs/DocsTab";
import { differences } from "../drafts/merging";
import { lacksSavedValue } from "../inputs/declared";
import { useIsLimited } from "../limits/own";
import { scopesInReach, type Fixes } from "../names/fixes";
import { replaceName, useNamesFrom } from "../names/names";
import { NamesProvider } from "../names/NamesProvider";
import { useTabFor } from "../openTabs/store";
import { TargetContext } from "../picking/target";
import { editOverride } from "../preview/Overrides";
import { useResponseTabOverReload } from "../response/reload";
import { ScratchHeader } from "../scratch/ScratchHeader";
import { may, useMay } from "../team/roles";
import { useAncestors } from "../things/ancestors";
import { linkTo } from "../things/kinds";
import { PageHeader } from "../things/PageHeader";
import { useShortcut, useWindowIsWiderThan } from "../ui/hooks";
import { Split } from "../ui/Split";
import { Tabs } from "../ui/Tabs";
import { useArrivingFiles } from "../uploads/transfers";
import type { EditedRequest } from "./edited";
import { letOtherBodiesGo } from "./otherBodies";
import { SendBar } from "./SendBar";
import { updateSending } from "./sending";
import { requestTabs, resultTabs } from "./tabs";
import { useOpenRequest, type OpenRequest } from "./useOpenRequest";

const SIDE_BY_SIDE_FROM = 1240;

/** The tab that each request was left on. */
const useLastParts = create<Record<string, string | undefined>>(() => ({}));

function firstTabOf({ request, declared, isWebSocket }: OpenRequest) {
  const startsWithInputs = may("editor", request.workspaceId) ? declared.some(lacksSavedValue) : declared.length > 0;
  if (startsWithInputs) return "inputs";
  if (isWebSocket || request.messages?.length) return "messages";
  return request.body.type === "none" ? "params" : "body";
}

/** Messages and Body take each other's place when the URL's scheme changes. */
function fitting(tab: string, { isWebSocket }: OpenRequest) {
  if (tab !== "body" && tab !== "messages") return tab;
  return isWebSocket ? "messages" : "body";
}

function useFixes({ request, draft, environments, inUse }: OpenRequest): Fixes {
  const ancestors = useAncestors(draft.saved);
  const requests = useQuery(requestsQuery(request.projectId)).data;
  const maySend = useMay("runner");
  const isLimited = useIsLimited();
  return {
    scopes: scopesInReach(draft.saved, ancestors, environments, inUse),
    override: maySend && !isLimited ? (name) => editOverride(request.id, { name }) : undefined,
    capturer: (name) =>
      requests?.find(({ id, captures }) => id !== request.id && captures.some((each) => each.name === name)),
    replacer(from, to) {
      const { url, path, query, headers, body, messages, auth, assertions, clientCertificate } = request;
      const changes = differences<EditedRequest>(
        replaceName({ url, path, query, headers, body, messages, auth, assertions, clientCertificate }, from, to),
        request,
      );
      return Object.keys(changes).length > 0 ? () => draft.change(changes) : undefined;
    },
  };
}

export function RequestPage({ saved, linkedTab }: { saved: SavedRequest; linkedTab?: string }) {
  const open = useOpenRequest(saved);
  const names = useNamesFrom(open.preview.data);
  const fixes = useFixes(open);
  const lastTab = useLastParts((tabs) => tabs[saved.id]);
  // It is settled once, or a body that someone else adds would take the user away from what they are typing.
  const [firstTab] = useState(() => firstTabOf(open));
  const [firstResultTab] = useState(() => (hasDocs(open.request) ? "docs" : "preview"));
  const tab = fitting(linkedTab ?? lastTab ?? firstTab, open);
  const wide = useWindowIsWiderThan(SIDE_BY_SIDE_FROM);
  useShortcut("enter", open.send);
  useArrivingFiles(open.draft);
  useResponseTabOverReload(saved.id);
  useTabFor(saved.id, { isInUse: open.draft.dirty || open.sending.busy });

  function openTab(id: string) {
    useLastParts.setState({ [saved.id]: id });
    if (linkedTab) navigate(linkTo(saved), { replace: true });
  }

  return (
    <NamesProvider names={names} fixes={fixes}>
      {isScratch(saved.id) ? (
        <ScratchHeader draft={open.draft} />
      ) : (
        <PageHeader draft={open.draft} onSettled={() => letOtherBodiesGo(saved.id)} />
      )}
      <SendBar {...open} />
      <div className="fill">
        <Split name="request" orientation={wide ? "horizontal" : "vertical"} size="50%" minSize={wide ? 340 : 120}>
          <section className="fill" aria-label="Request">
            <Tabs label="Parts of the request" tabs={requestTabs} props={open} value={tab} onChange={openTab} />
          </section>
          <section className="fill" aria-label="Result">
            <TargetContext value={{ draft: open.draft, showTab: openTab }}>
              <Tabs
                label="Results"
                tabs={resultTabs}
                props={open}
                value={open.sending.resultTab ?? firstResultTab}
                onChange={(resultTab) => updateSending(saved.id, { resultTab })}
              />
            </TargetContext>
          </section>
        </Split>
      </div>
    </NamesProvider>
  );
}
