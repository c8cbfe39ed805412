import { LoaderCircle } from "lucide-react";
import type { KeyboardEvent } from "react";
import { TextInput } from "../ui/fields";
import { count, formatCount } from "../ui/format";
import type { Format } from "./mediaTypes";
import type { View } from "./questions";
import type { Filtered } from "./useView";

function describeMatches({ matches }: View) {
  if (!matches) return "";
  if (matches.found === 0) return "No matches";

  const all = count(matches.found, "match", "matches");
  return matches.shown < matches.found ? `First ${formatCount(matches.shown)} of ${all}` : all;
}

interface FilterFieldProps {
  format: Format;
  value: string;
  filtered: Filtered;
  onChange: (filter: string) => void;
}

export function FilterField({ format, value, filtered, onChange }: FilterFieldProps) {
  const { shown, problem, isPending } = filtered;
  const isXml = format === "xml";

  function clearOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || value === "") return;
    event.preventDefault();
    onChange("");
  }

  return (
    <div className="row body-filter">
      <TextInput
        type="search"
        className="mono"
        label={isXml ? "Filter by XPath" : "Filter by JSONPath"}
        placeholder={isXml ? "Filter: //item/@id" : "Filter: $.items[*].id"}
        aria-invalid={Boolean(problem)}
        value={value}
        onChange={onChange}
        onKeyDown={clearOnEscape}
      />
      <output className="row soft small nowrap" aria-label="Matches">
        {isPending ? (
          <LoaderCircle className="spin" role="img" aria-label="Filtering" />
        ) : (
          shown && describeMatches(shown.view)
        )}
      </output>
    </div>
  );
}
