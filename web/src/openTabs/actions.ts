import { CopyX, Pin, SquareX, X } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import type { Action } from "../ui/Menu";
import { altShortcut } from "../ui/shortcuts";
import { closeTabs } from "./closing";
import { keepTab, linkToTab, requestIdIn, tabList } from "./store";

/** What a tab's menu and the palette offer for it. */
export function actionsForTab(id: string): Action[] {
  const { tabs } = tabList();
  const tab = tabs.find((each) => each.id === id);
  if (!tab) return [];

  const allIds = tabs.map((each) => each.id);
  const otherIds = allIds.filter((each) => each !== id);
  const actions: Action[] = [{ label: "Close tab", icon: X, shortcut: altShortcut("W"), run: () => closeTabs([id]) }];
  if (otherIds.length > 0) {
    actions.push({ label: "Close other tabs", icon: CopyX, run: () => closeTabs(otherIds) });
    actions.push({ label: "Close all tabs", icon: SquareX, run: () => closeTabs(allIds) });
  }
  if (tab.isPassing) actions.push({ label: "Keep tab open", icon: Pin, run: () => keepTab(id) });
  return actions;
}

/** Shows the tab to the right of the shown one, or with -1 to its left. */
export function showNextTab(step: 1 | -1) {
  const { tabs } = tabList();
  const index = tabs.findIndex(({ id }) => id === requestIdIn(location.pathname));
  const next = tabs.at(index < 0 ? Math.min(step, 0) : (index + step) % tabs.length);
  if (next) navigate(linkToTab(next.id));
}
