import clsx from "clsx";
import { Link } from "wouter";
import type { Definition, Origin } from "../api/types";
import { linkToScope } from "../things/kinds";
import { Badge } from "../ui/feedback";
import { Value } from "../ui/MaskedText";
import { levelTitles } from "./names";

interface OriginTextProps {
  origin: Origin;
  /** Links to where the definition is edited. */
  linked?: boolean;
}

/** The level and the scope of a definition. */
export function OriginText({ origin: { level, scopeId, scopeName }, linked }: OriginTextProps) {
  if (!scopeId)
    return (
      <span className="origin">
        <strong>{levelTitles[level]}</strong>
      </span>
    );
  return (
    <span className="origin">
      <strong>{linked ? <Link href={linkToScope(scopeId, "variables")}>{scopeName}</Link> : scopeName}</strong>
      <span className="soft"> · {levelTitles[level].toLowerCase()}</span>
    </span>
  );
}

/** Every definition of a name, strongest first. */
export function Ladder({ definitions }: { definitions: Definition[] }) {
  return (
    <ol className="ladder" aria-label="Definitions, strongest first">
      {definitions.map((definition, index) => (
        <li key={index} className={clsx({ winner: definition.winner })}>
          <div className="row">
            <span className="grow truncate">
              <OriginText linked origin={definition} />
            </span>
            {definition.winner ? (
              <Badge tone="good">Wins</Badge>
            ) : (
              <Badge>{definition.enabled ? "Shadowed" : "Disabled"}</Badge>
            )}
          </div>
          <Value text={definition.value} />
        </li>
      ))}
    </ol>
  );
}
