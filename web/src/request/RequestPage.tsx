import "./request.css";

import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import { isScratch } from "../api/scratch";
import type { SavedRequest } from "../api/types";
import { hasDocs } from "../docs/hasDocs";
import { filterIn, isFiltering } from "../history/filter";
import { lacksSavedValue } from "../inputs/declared";
import { useNamesFrom } from "../names/names";
import { NamesProvider } from "../names/NamesProvider";
import { useTabFor } from "../openTabs/store";
import { TargetContext } from "../picking/target";
import { useResponseTabOverReload } from "../response/reload";
import { ScratchHeader } from "../scratch/ScratchHeader";
import { may } from "../team/permissions";
import { linkTo } from "../things/kinds";
import { PageHeader } from "../things/PageHeader";
import { useWindowIsWiderThan } from "../ui/hooks";
import { useShortcut } from "../ui/shortcuts";
import { Split } from "../ui/Split";
import { Tabs } from "../ui/Tabs";
import { useArrivingFiles } from "../uploads/transfers";
import { letOtherBodiesGo } from "./otherBodies";
import { SendBar } from "./SendBar";
import { updateSending } from "./sending";
import { requestTabs, resultTabs } from "./tabs";
import { useFixes } from "./useFixes";
import { useOpenRequest, type OpenRequest } from "./useOpenRequest";

const SIDE_BY_SIDE_FROM = 1240;

/** Half, but in a low window the result keeps room under its tabs. A connection's also has a field to type in. */
const requestPaneSize = ({ isWebSocket }: OpenRequest) => `min(50%, 100% - ${isWebSocket ? 400 : 320}px)`;

/** The tab that each request was left on. */
const useLastParts = create<Record<string, string | undefined>>(() => ({}));

function firstTabOf({ request, declared, isWebSocket }: OpenRequest) {
  const startsWithInputs = may("editor", request.workspaceId) ? declared.some(lacksSavedValue) : declared.length > 0;
  if (startsWithInputs) return "inputs";
  if (isWebSocket || request.messages?.length) return "messages";
  return request.body.type === "none" ? "params" : "body";
}

function firstResultTabOf({ request }: OpenRequest) {
  if (isFiltering(filterIn(location.search))) return "history";
  return hasDocs(request) ? "docs" : "preview";
}

/** Messages and Body take each other's place when the URL's scheme changes. */
function fitting(tab: string, { isWebSocket }: OpenRequest) {
  if (tab !== "body" && tab !== "messages") return tab;
  return isWebSocket ? "messages" : "body";
}

export function RequestPage({ saved, linkedTab }: { saved: SavedRequest; linkedTab?: string }) {
  const open = useOpenRequest(saved);
  const names = useNamesFrom(open.preview.data);
  const fixes = useFixes(open);
  const lastTab = useLastParts((tabs) => tabs[saved.id]);
  // It is settled once, or a body that someone else adds would take the user away from what they are typing.
  const [firstTab] = useState(() => firstTabOf(open));
  const [firstResultTab] = useState(() => firstResultTabOf(open));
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
        <Split
          name="request"
          orientation={wide ? "horizontal" : "vertical"}
          size={requestPaneSize(open)}
          minSize={wide ? 340 : 120}
        >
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
