/** The rules of the row of open requests. Each function gives a new list. */

export interface RequestTab {
  /** Of a saved request or a scratch request. */
  id: string;
  /** It was only looked at, so the next request that is opened takes its place. */
  isPassing?: boolean;
}

export interface TabList {
  tabs: RequestTab[];
  /** The requests that were opened last, the latest first. Their tabs may have been closed. */
  recentIds: string[];
}

export const NO_TABS: TabList = { tabs: [], recentIds: [] };

export const MOST_TABS = 12;
const MOST_RECENT = 30;

/** Closes the tabs that were used longest ago, but none that `mustStay`. */
function trimmed({ tabs, recentIds }: TabList, mustStay: (id: string) => boolean): TabList {
  const ageOf = ({ id }: RequestTab) => (recentIds.includes(id) ? recentIds.indexOf(id) : recentIds.length);
  const oldestFirst = tabs.filter(({ id }) => !mustStay(id)).sort((a, b) => ageOf(b) - ageOf(a));
  const closed = oldestFirst.slice(0, Math.max(0, tabs.length - MOST_TABS));
  return { tabs: tabs.filter((tab) => !closed.includes(tab)), recentIds };
}

export function withOpened(list: TabList, opened: RequestTab, mustStay: (id: string) => boolean): TabList {
  const recentIds = [opened.id, ...list.recentIds.filter((id) => id !== opened.id)].slice(0, MOST_RECENT);
  if (list.tabs.some(({ id }) => id === opened.id)) return { ...list, recentIds };

  const passing = list.tabs.findIndex(({ id, isPassing }) => isPassing && !mustStay(id));
  const tabs = opened.isPassing && passing >= 0 ? list.tabs.with(passing, opened) : [...list.tabs, opened];
  return trimmed({ tabs, recentIds }, (id) => id === opened.id || mustStay(id));
}

export function withKept(list: TabList, id: string): TabList {
  return { ...list, tabs: list.tabs.map((tab) => (tab.id === id ? { id } : tab)) };
}

export function withClosed(list: TabList, ids: string[]): TabList {
  return { ...list, tabs: list.tabs.filter(({ id }) => !ids.includes(id)) };
}

export function withReplaced(list: TabList, oldId: string, newId: string): TabList {
  return { ...list, tabs: list.tabs.map((tab) => (tab.id === oldId ? { id: newId } : tab)) };
}

export function withMoved(list: TabList, id: string, toIndex: number): TabList {
  if (!list.tabs[toIndex] || !list.tabs.some((tab) => tab.id === id)) return list;
  return { ...list, tabs: list.tabs.filter((tab) => tab.id !== id).toSpliced(toIndex, 0, { id }) };
}

/** The tab that is shown once `closedIds` are closed: the next one to the right of `id`, or else to its left. */
export function neighbourOf({ tabs }: TabList, id: string, closedIds: string[]) {
  const index = tabs.findIndex((tab) => tab.id === id);
  const stays = (tab: RequestTab) => !closedIds.includes(tab.id);
  return tabs.slice(index + 1).find(stays) ?? tabs.findLast(stays);
}

/** The open tab that was shown last. */
export function lastShownId({ tabs, recentIds }: TabList) {
  return recentIds.find((id) => tabs.some((tab) => tab.id === id));
}
