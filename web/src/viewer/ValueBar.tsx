import { useValueActions } from "../picking/useValueActions";
import { Button } from "../ui/Button";
import { MaskedText } from "../ui/MaskedText";
import type { Format } from "./mediaTypes";
import type { ValueInBody } from "./questions";

const NO_PATH = "No path leads here, since a later member has the same name.";

interface ValueBarProps {
  value?: ValueInBody;
  problem?: string;
  format: Format;
}

/** The path of the value at the caret, and what can be done with it. */
export function ValueBar({ value, problem, format }: ValueBarProps) {
  const actionsFor = useValueActions();

  if (!value) {
    return <p className="row value-bar soft small">{problem ?? "Click a value for its path."}</p>;
  }

  const { path, name, text, kind } = value;
  const from = format === "xml" ? "xml" : "json";
  return (
    <div className="row wrap value-bar" role="group" aria-label="Chosen value">
      <output className="truncate" title={path}>
        {path ? (
          <code>
            <MaskedText text={path} />
          </code>
        ) : (
          <span className="soft small">{NO_PATH}</span>
        )}
      </output>
      <div className="row tight wrap">
        {actionsFor({ from, expr: path, name, text, kind }).map(({ label, run }) => (
          <Button key={label} small variant="ghost" onClick={run}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
}
