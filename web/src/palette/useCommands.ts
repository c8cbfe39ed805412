import { accountActions } from "../account/actions";
import type { Thing } from "../api/types";
import { themeActions } from "../app/theme";
import { actionsForTab } from "../openTabs/actions";
import { sectionActionsFor } from "../scope/sectionActions";
import { useNewScratch } from "../scratch/useNewScratch";
import { useMe } from "../session/useMe";
import { updateFromSpecAction } from "../specs/updateAction";
import { may, mayImport, mayStartWorkspace } from "../team/permissions";
import { actionsFor, createActionsFor, newWorkspace } from "../things/actions";
import { usePlace } from "../things/place";
import { importAction } from "../transfer/openImport";
import type { Action } from "../ui/Menu";

/** What can be done from the open page. Of two commands with one label, the first is offered. */
export function useCommands(things: Thing[], query: string): Action[] {
  const { thing: current, ancestorIds } = usePlace();
  const me = useMe();
  const newScratch = useNewScratch();

  const holdsNothing = current && createActionsFor(current).length === 0;
  const holder = holdsNothing ? things.find(({ id }) => id === ancestorIds.at(-1)) : undefined;
  const project = things.filter((thing) => thing.kind === "project").find(({ id }) => ancestorIds.includes(id));
  const around = things.filter(({ id }) => id === current?.id || ancestorIds.includes(id));

  const commands: Action[] = [
    ...(newScratch ? [newScratch] : []),
    ...(holder ? createActionsFor(holder) : []),
    ...(current ? [...actionsFor(current).flat(), ...actionsForTab(current.id)] : []),
    ...(me && mayImport(me) ? [importAction()] : []),
    ...(project && may("editor", project.workspaceId) ? [updateFromSpecAction(project)] : []),
    ...(mayStartWorkspace(me) ? [newWorkspace] : []),
    ...(me ? accountActions(me) : []),
    ...themeActions,
    ...(me && query ? around.flatMap((thing) => sectionActionsFor(thing, me)) : []),
  ];
  return commands.filter((command) => command === commands.find(({ label }) => label === command.label));
}
