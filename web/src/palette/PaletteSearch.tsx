import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useMemo } from "react";
import { navigate } from "wouter/use-browser-location";
import { useTabList } from "../openTabs/store";
import { pathOf } from "../request/urlParts";
import { isDeprecated, linkTo } from "../things/kinds";
import { usePlace } from "../things/place";
import { ThingIcon } from "../things/ThingIcon";
import { useThings } from "../things/useThings";
import { closeDialog } from "../ui/dialogs";
import { ShortenedName } from "../ui/ShortenedName";
import { entriesOf, type ThingEntry } from "./entries";
import { searchIn } from "./search";
import { useCommands } from "./useCommands";
import { useOutsideTree } from "./useOutsideTree";

const MOST_SHOWN = 40;
const MOST_RECENT = 6;

const choose = (run: () => void) => () => {
  closeDialog();
  run();
};

function ThingGroup({ heading, entries }: { heading: string; entries: ThingEntry[] }) {
  if (entries.length === 0) return null;
  return (
    <Command.Group heading={heading}>
      {entries.map(({ thing, place }) => (
        <Command.Item
          key={thing.id}
          value={thing.id}
          className="menu-item"
          onSelect={choose(() => navigate(linkTo(thing)))}
        >
          <ThingIcon thing={thing} />
          <span className="grow">
            <span className="row">
              <ShortenedName name={thing.name} />
              {isDeprecated(thing) && <span className="soft small">deprecated</span>}
              {thing.kind !== "request" && <span className="soft small">{thing.kind}</span>}
              <ShortenedName className="soft small palette-place" name={place} />
            </span>
            {thing.kind === "request" && <ShortenedName className="soft palette-url" name={pathOf(thing.url)} />}
          </span>
        </Command.Item>
      ))}
    </Command.Group>
  );
}

export interface PaletteSearchProps {
  query: string;
  onQueryChange: (query: string) => void;
}

export function PaletteSearch({ query, onQueryChange }: PaletteSearchProps) {
  const { things, pending } = useThings(() => true);
  const others = useOutsideTree(things);
  const { recentIds } = useTabList();
  const currentId = usePlace(({ thing }) => thing?.id);

  const searchThings = useMemo(
    () => searchIn(entriesOf([...things, ...others], recentIds)),
    [things, others, recentIds],
  );
  const found = searchThings(query).slice(0, MOST_SHOWN);
  const foundCommands = searchIn(useCommands(things, query))(query);

  // The open request is left out, so that Enter goes back to the one before it.
  const isRecent = ({ thing }: ThingEntry) => thing.id !== currentId && recentIds.includes(thing.id);
  const recent = query.trim() ? [] : found.filter(isRecent).slice(0, MOST_RECENT);
  const foundThings = found.filter((entry) => !recent.includes(entry));

  // cmdk's own filter renders every item, which is too slow for thousands.
  return (
    <Command label="Search and commands" shouldFilter={false} vimBindings={false} loop>
      <div className="row palette-input">
        <Search />
        <Command.Input
          value={query}
          onValueChange={onQueryChange}
          autoFocus
          placeholder="Search by name, path, operation id or command"
        />
        <kbd>Esc</kbd>
      </div>
      <Command.List>
        <ThingGroup heading="Recent" entries={recent} />
        <ThingGroup heading="Go to" entries={foundThings} />
        {foundCommands.length > 0 && !pending && (
          <Command.Group heading="Commands">
            {foundCommands.map(({ label, icon: Icon, shortcut, run }) => (
              <Command.Item key={label} value={label} className="menu-item" onSelect={choose(run)}>
                <span className="thing-icon">
                  <Icon />
                </span>
                <span className="grow truncate">{label}</span>
                {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
              </Command.Item>
            ))}
          </Command.Group>
        )}
      </Command.List>
      {!pending && found.length + foundCommands.length === 0 && (
        <p className="soft palette-empty" role="status">
          Nothing matches.
        </p>
      )}
    </Command>
  );
}
