/** The three-way merge of a thing's fields: by line in texts, by row in tables, and by field elsewhere. */

import { isJsonObject } from "../api/exactJson";
import { labelOfField } from "../diff/fieldLabels";
import { cutAt } from "../ui/format";
import { rebaseText } from "./lines";
import { nameOfRow } from "./matchRows";
import { rebaseRows } from "./rows";
import { fieldOf, settled, withoutOverlap, type Position, type Rebased, type Settle, type Versions } from "./versions";

type Group = Record<string, unknown>;

/** Bodies, scripts and descriptions. Half of one URL or key and half of another would be neither. */
const TEXT_FIELDS = ["text", "query", "variables", "pre", "post", "description"];

/** A test's expected value and an input's schema are the user's own JSON, whatever shape they have. */
const WHOLE_FIELDS = ["value", "schema"];

/** A message goes by its text, which may be too long to name a place with. */
const LONGEST_ROW_NAME = 60;

function rebaseGroup(groups: Versions<Group>, position: Position): Rebased<Group> {
  const rebased: Rebased<Group> = { base: {}, mine: {} };
  for (const field of Object.keys({ ...groups.theirs, ...groups.mine })) {
    const { base, mine } = rebaseValue(
      { base: fieldOf(groups.base, field), mine: fieldOf(groups.mine, field), theirs: fieldOf(groups.theirs, field) },
      { ...position, field, place: [...position.place, labelOfField(field)] },
    );
    if (base !== undefined) rebased.base[field] = base;
    if (mine !== undefined) rebased.mine[field] = mine;
  }
  return rebased;
}

function rebaseList(lists: Versions<unknown[]>, position: Position) {
  return rebaseRows(lists, (row) => {
    const name = cutAt(nameOfRow(row.mine ?? row.theirs), LONGEST_ROW_NAME);
    return rebaseValue(row, { ...position, place: [...position.place, name] });
  });
}

/** Merges the parts of a value, if it has parts and is of one kind on both sides. */
function rebaseParts({ base, mine, theirs }: Versions, position: Position): Rebased | undefined {
  if (WHOLE_FIELDS.includes(position.field)) return undefined;

  if (typeof mine === "string" && typeof theirs === "string" && TEXT_FIELDS.includes(position.field)) {
    return rebaseText({ base: typeof base === "string" ? base : "", mine, theirs }, position);
  }
  // The server leaves some lists out while they are empty.
  if (Array.isArray(mine) && (Array.isArray(theirs) || theirs === undefined)) {
    return rebaseList({ base: Array.isArray(base) ? base : [], mine, theirs: theirs ?? [] }, position);
  }
  // The fields of a body or an auth of one type mean nothing to another type.
  if (isJsonObject(mine) && isJsonObject(theirs) && mine.type === theirs.type) {
    return rebaseGroup({ base: isJsonObject(base) ? base : {}, mine, theirs }, position);
  }
  return undefined;
}

function rebaseValue(versions: Versions, position: Position): Rebased {
  const merged = withoutOverlap(versions) ?? rebaseParts(versions, position);
  if (merged) return merged;

  const { place, field, settle } = position;
  return settled(versions, settle({ place, field, mine: versions.mine, theirs: versions.theirs }));
}

/** Moves my edits on top of their version. `settle` is asked about each overlap, in the same order every time. */
export function rebase<Fields extends object>(versions: Versions<Fields>, settle: Settle) {
  return rebaseGroup(versions as Versions<Group>, { place: [], field: "", settle }) as Rebased<Fields>;
}
