import { useMemo } from "react";
import type { Row } from "../api/types";
import { Section } from "../ui/Section";
import { blankRow, NameValueRows } from "./NameValueRows";
import { unfilledSlots } from "./pathSlots";
import { queryRowsOf, withQueryRows } from "./urlQuery";
import type { OpenRequest } from "./useOpenRequest";

function PathRows({ request: { url, path }, draft }: OpenRequest) {
  // Each joins the request once something is typed into it.
  const offered = useMemo(() => unfilledSlots(url, path).map((name) => ({ ...blankRow, name })), [url, path]);
  const rows = useMemo(() => [...path, ...offered], [path, offered]);
  if (rows.length === 0) return null;

  // The offered rows above an edited one join too, so that no row moves under the caret.
  function change(edited: Row[]) {
    const last = edited.findLastIndex((row) => !offered.includes(row));
    draft.change({ path: edited.slice(0, last + 1) });
  }

  return (
    <Section title="Path">
      <NameValueRows place="path" noun="Path parameter" rows={rows} onChange={change} />
    </Section>
  );
}

function QueryRows({ request: { url, query }, draft }: OpenRequest) {
  const rows = useMemo(() => queryRowsOf({ url, query }), [url, query]);
  return (
    <Section title="Query">
      <NameValueRows
        place="query"
        noun="Query parameter"
        rows={rows}
        onChange={(edited) => draft.change(withQueryRows(url, edited))}
      />
    </Section>
  );
}

export function ParamsTab(open: OpenRequest) {
  return (
    <div className="stack padded">
      <PathRows {...open} />
      <QueryRows {...open} />
    </div>
  );
}
