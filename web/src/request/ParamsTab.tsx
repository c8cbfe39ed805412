import { useMemo } from "react";
import type { Row } from "../api/types";
import { Section } from "../ui/Section";
import { blankRow, NameValueRows } from "./NameValueRows";
import { queryRowsOf, withQueryRows } from "./urlQuery";
import type { OpenRequest } from "./useOpenRequest";

/** The names of the URL's `:name` segments. */
function segmentsOf(url: string) {
  const [path = ""] = url.split(/[?#]/);
  const segments = path.split("/").filter((segment) => /^:[^/]+$/.test(segment));
  return [...new Set(segments.map((segment) => segment.slice(1)))];
}

/** An empty row for each segment that has none. It joins the request once something is typed into it. */
function offeredRows(url: string, path: Row[]) {
  const filled = path.map(({ name }) => name.replace(/^:+/, ""));
  return segmentsOf(url)
    .filter((name) => !filled.includes(name))
    .map((name) => ({ ...blankRow, name }));
}

function PathRows({ request: { url, path }, draft }: OpenRequest) {
  const offered = useMemo(() => offeredRows(url, path), [url, path]);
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
