import type { Thing } from "../api/types";
import { pathOf } from "../request/urlParts";
import { ancestorsOf, byId } from "../things/ancestors";
import { type Searchable } from "./search";

export interface ThingEntry extends Searchable {
  thing: Thing;
  /** The names of what holds it. */
  place: string;
}

function entryOf(thing: Thing, known: ReadonlyMap<string, Thing>): ThingEntry {
  const names = ancestorsOf(thing, known).map(({ name }) => name);
  const place = names.join(" / ");
  if (thing.kind !== "request") return { thing, place, label: thing.name, details: `${place} ${thing.kind}` };

  const path = pathOf(thing.url);
  const aliases = [thing.operationId ?? "", path, `${thing.method} ${path}`].filter(Boolean);
  return { thing, place, label: thing.name, aliases, details: `${names.join("/")} ${thing.url}` };
}

/** The recent requests come first, then the other requests, then all else. */
export function entriesOf(things: Thing[], recentIds: string[]) {
  const known = byId(things);
  const recent = recentIds.flatMap((id) => known.get(id) ?? []);
  const requests = things.filter(({ kind }) => kind === "request");
  return [...new Set([...recent, ...requests, ...things])].map((thing) => entryOf(thing, known));
}
