import "./openTabs.css";

import { Plus } from "lucide-react";
import { Toolbar } from "radix-ui";
import { useLocation } from "wouter";
import { useNewScratch } from "../scratch/useNewScratch";
import { IconButton } from "../ui/Button";
import { ScrollRow } from "../ui/ScrollRow";
import { useAltShortcut } from "../ui/shortcuts";
import { showNextTab } from "./actions";
import { closeTabs } from "./closing";
import { OpenTab } from "./OpenTab";
import { requestIdIn, useTabList } from "./store";

/** The row of open requests above the page, and the button for a scratch request. */
export function OpenTabs() {
  const { tabs } = useTabList();
  const [location] = useLocation();
  const shownId = requestIdIn(location);
  const newScratch = useNewScratch();

  useAltShortcut("n", () => newScratch?.run());
  useAltShortcut("w", () => shownId && closeTabs([shownId]));
  useAltShortcut("pagedown", () => showNextTab(1));
  useAltShortcut("pageup", () => showNextTab(-1));

  if (tabs.length === 0 && !newScratch) return null;
  return (
    <nav className="row open-tabs" aria-label="Open requests">
      {tabs.length > 0 && (
        <ScrollRow current=".shown" currentKey={shownId}>
          <Toolbar.Root aria-label="Tabs">
            {tabs.map((tab, index) => (
              <OpenTab key={tab.id} tab={tab} index={index} isShown={tab.id === shownId} />
            ))}
          </Toolbar.Root>
        </ScrollRow>
      )}
      {newScratch && (
        <IconButton
          icon={Plus}
          label={newScratch.label}
          title={`${newScratch.label} (${newScratch.shortcut})`}
          onClick={newScratch.run}
        >
          {tabs.length === 0 && newScratch.label}
        </IconButton>
      )}
    </nav>
  );
}
