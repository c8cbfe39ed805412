import "./viewer.css";

import type { EditorView } from "@codemirror/view";
import { Copy, Search, SearchX } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { openSearchPanel } from "../editor/searching";
import { IconButton } from "../ui/Button";
import { Badge, EmptyState, Loading } from "../ui/feedback";
import { optionsOf, Segmented } from "../ui/fields";
import { useDebounced } from "../ui/hooks";
import { copy } from "../ui/toasts";
import { BodyText } from "./BodyText";
import { FilterField } from "./FilterField";
import { formatOf } from "./mediaTypes";
import { canFilter, useFilteredView, useWholeView } from "./useView";

const FILTER_DELAY_MS = 200;

const NAMESPACE_HINT = "An element in a namespace is found by its prefix, or as //*[local-name()='item'].";

interface BodyViewerProps {
  label: string;
  body: string;
  mediaType: string;
  filter: string;
  onFilterChange: (filter: string) => void;
  /** What the body stands for, such as an image. It is shown in place of the formatted text. */
  picture?: ReactNode;
  /** Stands before the buttons. */
  badge?: ReactNode;
  /** One more button. */
  action?: ReactNode;
}

/** A body that is text: formatted if it is valid, with a filter, a search and the value at the caret. */
export function BodyViewer({
  label,
  body,
  mediaType,
  filter,
  onFilterChange,
  picture,
  badge,
  action,
}: BodyViewerProps) {
  const [mode, setMode] = useState<"formatted" | "raw">("formatted");
  const editor = useRef<() => EditorView | null>(null);
  const format = formatOf(mediaType, body);
  const isFormatted = mode === "formatted";
  const showsPicture = Boolean(picture) && isFormatted;

  const whole = useWholeView({ body, format, isFormatted });
  const isInvalid = whole?.view.isInvalid;
  const hasFilter = canFilter({ format }) && !isInvalid && !showsPicture;
  const settledFilter = useDebounced(filter.trim(), FILTER_DELAY_MS);
  const filtered = useFilteredView({ body, format, isFormatted, filter: hasFilter ? settledFilter : "" });
  const shown = filtered.shown ?? whole;
  const hasNoMatch = shown?.view.matches?.found === 0;

  function find() {
    const view = editor.current?.();
    if (view) openSearchPanel(view);
  }

  function copyShown() {
    copy(shown?.view.text ?? body, filtered.shown ? "Matches" : "Body");
  }

  function content() {
    if (showsPicture) return picture;
    if (!shown) return <Loading />;
    if (hasNoMatch) {
      return (
        <EmptyState icon={SearchX} title="Nothing matches">
          {format === "xml" && body.includes("xmlns") ? NAMESPACE_HINT : "Clear the filter to see the whole body."}
        </EmptyState>
      );
    }

    const key = `${shown.source.isFormatted} ${shown.source.filter}`;
    return <BodyText key={key} label={label} editor={editor} {...shown} />;
  }

  return (
    <div className="fill">
      <div className="row wrap toolbar">
        {(hasFilter || picture) && (
          <Segmented
            label="Show the body"
            value={mode}
            options={optionsOf({ formatted: picture ? "Image" : "Formatted", raw: "Raw" })}
            onChange={setMode}
          />
        )}
        {hasFilter ? (
          <FilterField format={format} value={filter} filtered={filtered} onChange={onFilterChange} />
        ) : (
          <span className="grow truncate soft small">{mediaType}</span>
        )}
        {isInvalid && <Badge>Not valid {format.toUpperCase()}</Badge>}
        {badge}
        <div className="row tight body-actions">
          {!showsPicture && <IconButton icon={Search} label="Search the body" disabled={hasNoMatch} onClick={find} />}
          <IconButton
            icon={Copy}
            label={filtered.shown ? "Copy the matches" : "Copy the body"}
            disabled={hasNoMatch}
            onClick={copyShown}
          />
          {action}
        </div>
      </div>
      {filtered.problem && (
        <p className="small breakable input-problem filter-problem" role="alert">
          {filtered.problem}
        </p>
      )}
      {content()}
    </div>
  );
}
