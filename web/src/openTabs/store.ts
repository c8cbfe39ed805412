import { useEffect } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { queryClient } from "../api/cache";
import { isScratch } from "../api/scratch";
import { meQuery } from "../api/session";
import { draftOf } from "../drafts/store";
import { isUnderWay, progressOf } from "../progress/store";
import { useMe } from "../session/useMe";
import { linkTo } from "../things/kinds";
import { rememberedAs } from "../ui/storage";
import { NO_TABS, withKept, withOpened, type TabList } from "./tabList";

/** By user, since two people may share a browser. It holds ids alone, so it tells nothing once access is lost. */
const useLists = create(persist<Record<string, TabList | undefined>>(() => ({}), rememberedAs("hushpost.tabs")));

const userId = () => queryClient.getQueryData(meQuery.queryKey)?.id ?? "";

export const tabList = () => useLists.getState()[userId()] ?? NO_TABS;

export function useTabList() {
  const id = useMe()?.id ?? "";
  return useLists((lists) => lists[id]) ?? NO_TABS;
}

export function changeTabs(change: (list: TabList) => TabList) {
  useLists.setState({ [userId()]: change(tabList()) });
}

export const keepTab = (id: string) => changeTabs((list) => withKept(list, id));

export const linkToTab = (id: string) => linkTo({ kind: "request", id });

/** The request whose page a path leads to. */
export const requestIdIn = (path: string) => /^\/(?:requests|scratch)\/([^/]+)/.exec(path)?.[1];

const holdsWork = (id: string) => isScratch(id) || draftOf(id) !== undefined || isUnderWay(progressOf(id));

/** Gives the request of a page its tab. The tab stays once the request `isInUse`: edited, or being sent. */
export function useTabFor(id: string, { isInUse }: { isInUse: boolean }) {
  useEffect(() => {
    changeTabs((list) => withOpened(list, { id, isPassing: !holdsWork(id) }, holdsWork));
  }, [id]);

  useEffect(() => {
    if (isInUse) keepTab(id);
  }, [id, isInUse]);
}
