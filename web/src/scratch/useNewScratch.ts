import { useQuery } from "@tanstack/react-query";
import { storedIdOf } from "../api/scratch";
import { thingQuery } from "../api/things";
import type { Thing } from "../api/types";
import { useTabList } from "../openTabs/store";
import { lastShownId } from "../openTabs/tabList";
import { may } from "../team/permissions";
import { folderOf } from "../things/kinds";
import { usePlace } from "../things/place";
import type { Action } from "../ui/Menu";
import { altShortcut } from "../ui/shortcuts";
import { newScratch } from "./openScratch";

function scopeIdAt(thing: Thing | undefined) {
  if (!thing || !may("editor", thing.workspaceId)) return undefined;
  if (thing.kind === "folder") return thing.id;
  return folderOf(thing) ?? thing.projectId ?? undefined;
}

/** A scratch request where the user is: by the page, or if that is in no project, by the tab that they used last. */
export function useNewScratch(): Action | undefined {
  const shown = usePlace(({ thing }) => thing);
  const lastId = lastShownId(useTabList());
  const last = useQuery({ ...thingQuery(storedIdOf(lastId ?? "")), enabled: false }).data;

  const scopeId = scopeIdAt(shown?.projectId ? shown : last);
  return scopeId ? { ...newScratch(scopeId), shortcut: altShortcut("N") } : undefined;
}
