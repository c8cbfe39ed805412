import "./palette.css";

import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useMemo, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { accountActions } from "../account/actions";
import { themeActions } from "../app/theme";
import { sectionActionsFor } from "../scope/sectionActions";
import { updateFromSpecAction } from "../specs/updateAction";
import { isPerson, may, useMe } from "../team/roles";
import { actionsFor, createActionsFor, newWorkspace } from "../things/actions";
import { ancestorsOf, byId } from "../things/ancestors";
import { isDeprecated, linkTo } from "../things/kinds";
import { usePlace } from "../things/place";
import { ThingIcon } from "../things/ThingIcon";
import { useThings } from "../things/useThings";
import { mayImport } from "../transfer/DropToImport";
import { importAction } from "../transfer/openImport";
import { closeDialog, DialogFrame, openDialog } from "../ui/dialogs";
import type { Action } from "../ui/Menu";
import { search } from "./search";
import { useOutsideTree } from "./useOutsideTree";

const MOST_SHOWN = 40;

function Palette() {
  const [query, setQuery] = useState("");
  const { things, pending } = useThings(() => true);
  const others = useOutsideTree(things);
  const { thing: current, ancestorIds } = usePlace();

  const me = useMe();

  const entries = useMemo(() => {
    const known = byId(things);
    return [...things, ...others]
      .sort((a, b) => Number(b.kind === "request") - Number(a.kind === "request"))
      .map((thing) => {
        const path = ancestorsOf(thing, known)
          .map(({ name }) => name)
          .join(" / ");
        return {
          thing,
          path,
          label: thing.name,
          details: thing.kind === "request" ? `${path} ${thing.method} ${thing.url}` : `${path} ${thing.kind}`,
        };
      });
  }, [things, others]);

  const holder =
    current && createActionsFor(current).length === 0 ? things.find(({ id }) => id === ancestorIds.at(-1)) : undefined;
  const own = current ? actionsFor(current).flat() : [];
  const project = things.filter((thing) => thing.kind === "project").find(({ id }) => ancestorIds.includes(id));
  const around = things.filter(({ id }) => id === current?.id || ancestorIds.includes(id));
  const importing = importAction();
  const commands: Action[] = [
    ...(holder ? createActionsFor(holder) : []),
    ...own,
    ...(me && mayImport(me) && !own.some(({ label }) => label === importing.label) ? [importing] : []),
    ...(project && may("editor", project.workspaceId) ? [updateFromSpecAction(project)] : []),
    ...(isPerson(me) ? [newWorkspace] : []),
    ...(me ? accountActions(me) : []),
    ...themeActions,
    ...(me && query ? around.flatMap((thing) => sectionActionsFor(thing, me)) : []),
  ];
  const foundThings = search(entries, query).slice(0, MOST_SHOWN);
  const foundCommands = search(commands, query);

  const choose = (run: () => void) => () => {
    closeDialog();
    run();
  };

  return (
    <DialogFrame className="palette">
      <Dialog.Title className="visually-hidden">Search and commands</Dialog.Title>
      {/* cmdk's own filter renders every item, which is too slow for thousands. */}
      <Command label="Search and commands" shouldFilter={false} vimBindings={false} loop>
        <div className="row palette-input">
          <Search />
          <Command.Input value={query} onValueChange={setQuery} placeholder="Search by name, URL or command" />
          <kbd>Esc</kbd>
        </div>
        <Command.List>
          {foundThings.length > 0 && (
            <Command.Group heading="Go to">
              {foundThings.map(({ thing, path }) => (
                <Command.Item
                  key={thing.id}
                  value={thing.id}
                  className="menu-item"
                  onSelect={choose(() => navigate(linkTo(thing)))}
                >
                  <ThingIcon thing={thing} />
                  <span className="truncate">{thing.name}</span>
                  {isDeprecated(thing) && <span className="soft small">deprecated</span>}
                  {thing.kind !== "request" && <span className="soft small">{thing.kind}</span>}
                  <span className="grow truncate soft small palette-path">{path}</span>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {foundCommands.length > 0 && !pending && (
            <Command.Group heading="Commands">
              {foundCommands.map(({ label, icon: Icon, run }) => (
                <Command.Item key={label} value={label} className="menu-item" onSelect={choose(run)}>
                  <span className="thing-icon">
                    <Icon />
                  </span>
                  {label}
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
        {!pending && foundThings.length + foundCommands.length === 0 && (
          <p className="soft palette-empty" role="status">
            Nothing matches.
          </p>
        )}
      </Command>
    </DialogFrame>
  );
}

export function openPalette() {
  openDialog(<Palette />);
}
