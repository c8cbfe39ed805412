/** The `:name` segments of a URL, and the path rows that fill them, as src/engine/parts/url_text.rs pairs the two. */

import { splitUrl } from "./urlParts";

/** A row may be typed with the colon. */
export const slotNameOf = ({ name }: { name: string }) => name.replace(/^:+/, "");

/** The row `id` fills `:id`, and also the start of `:id.json` and `:id:cancel`. */
export function fillsSegment(name: string, segment: string) {
  const [stem] = segment.slice(1).split(/[.:]/);
  return segment.startsWith(":") && (name === segment.slice(1) || name === stem);
}

/** The names of the segments that none of `rows` fills. */
export function unfilledSlots(url: string, rows: { name: string }[]) {
  const segments = splitUrl(url).address.split("/");
  const slots = [...new Set(segments)].filter((segment) => /^:./.test(segment));

  const unfilled = slots.filter((slot) => !rows.some((row) => fillsSegment(slotNameOf(row), slot)));
  return unfilled.map((slot) => slot.slice(1));
}
