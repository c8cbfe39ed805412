import { Command } from "cmdk";
import { Check, X } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { ThingIcon } from "../things/ThingIcon";
import { formatCount } from "../ui/format";
import type { Catalog, Entry } from "./catalog";
import { toggled } from "./TickList";

const MOST_SHOWN = 50;
const SEARCH = "Find a project, a folder or a request";

const pathOf = ({ thing, holders }: Entry) => [...holders, thing.name].join(" › ");

function matching(scopes: Entry[], search: string) {
  const words = search.toLowerCase().split(/\s+/);
  const matches = scopes.filter((entry) => {
    const method = entry.thing.kind === "request" ? entry.thing.method : "";
    const text = `${method} ${pathOf(entry)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  if (matches.length <= MOST_SHOWN) return matches;

  // The requests of one large project must not push the other projects off the list.
  const kinds = ["project", "folder", "request"];
  return kinds.flatMap((kind) => matches.filter(({ thing }) => thing.kind === kind));
}

interface ScopePickerProps {
  catalog: Catalog;
  value: string[];
  onChange: (ids: string[]) => void;
}

/** Chooses among thousands: the arrow keys move through the matches, and Enter ticks one. */
export function ScopePicker({ catalog, value, onChange }: ScopePickerProps) {
  const [search, setSearch] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const matches = useMemo(() => matching(catalog.scopes, search), [catalog, search]);

  function remove(id: string) {
    input.current?.focus();
    onChange(toggled(value, id));
  }

  function chipOf(id: string) {
    const entry = catalog.byId.get(id);
    const name = entry ? pathOf(entry) : "Deleted item";
    return (
      <li key={id} className="chip">
        <span className="truncate" title={entry ? name : id}>
          {name}
        </span>
        <button type="button" aria-label={`Remove ${name}`} onClick={() => remove(id)}>
          <X />
        </button>
      </li>
    );
  }

  return (
    <>
      <Command className="stack tight" label={SEARCH} shouldFilter={false} vimBindings={false}>
        <Command.Input ref={input} className="input" placeholder={SEARCH} value={search} onValueChange={setSearch} />
        <Command.List className="limit-options" label="Matches" hidden={matches.length === 0}>
          {matches.slice(0, MOST_SHOWN).map(({ thing, holders }) => (
            <Command.Item
              key={thing.id}
              className="menu-item"
              value={thing.id}
              aria-checked={value.includes(thing.id)}
              onSelect={() => onChange(toggled(value, thing.id))}
            >
              <span className="menu-tick">{value.includes(thing.id) && <Check />}</span>
              <ThingIcon thing={thing} />
              <span className="truncate">{thing.name}</span>
              <span className="grow truncate soft small">{holders.join(" › ")}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
      {matches.length === 0 && <p className="soft small">Nothing matches.</p>}
      {matches.length > MOST_SHOWN && (
        <p className="soft small">{formatCount(matches.length - MOST_SHOWN)} more match. Type to narrow the list.</p>
      )}
      {value.length > 0 && (
        <ul className="row wrap" aria-label="Chosen">
          {value.map(chipOf)}
        </ul>
      )}
    </>
  );
}
