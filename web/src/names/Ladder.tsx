import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Snowflake } from "lucide-react";
import { Link } from "wouter";
import { thingQuery } from "../api/things";
import type { Definition, Origin } from "../api/types";
import { linkToScope } from "../things/kinds";
import { Chips } from "../ui/Chips";
import { Badge } from "../ui/feedback";
import { EmptySecret, Value } from "../ui/MaskedText";
import { levelTitles } from "./names";

interface OriginTextProps {
  /** One with a `weight` is a library's. */
  origin: Origin & { weight?: number | null };
  /** Links to where the definition is edited. */
  linked?: boolean;
}

/** The level and the scope of a definition. */
export function OriginText({ origin: { level, scopeId, scopeName, weight }, linked }: OriginTextProps) {
  // A folder shares its level with the project.
  const scope = useQuery({ ...thingQuery(scopeId ?? ""), enabled: level === "project" && Boolean(scopeId) }).data;
  const title = scope?.kind === "folder" ? "folder" : levelTitles[level].toLowerCase();

  if (!scopeId) {
    return (
      <span className="origin">
        <strong>{levelTitles[level]}</strong>
      </span>
    );
  }
  return (
    <span className="origin">
      <strong>{linked ? <Link href={linkToScope(scopeId, "variables")}>{scopeName}</Link> : scopeName}</strong>
      <span className="soft"> · {typeof weight === "number" ? "library" : title}</span>
    </span>
  );
}

function Standing({ definition: { winner, enabled, weight } }: { definition: Definition }) {
  if (winner) return <Badge tone="good">Wins</Badge>;
  if (!enabled) return <Badge>Disabled</Badge>;
  return <Badge>{weight === null ? "Shadowed" : "Loses"}</Badge>;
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
            {definition.frozen && (
              <Badge tone="info" icon={Snowflake}>
                Frozen
              </Badge>
            )}
            <Standing definition={definition} />
          </div>
          {definition.empty ? <EmptySecret /> : <Value text={definition.value} />}
          {definition.tags.length > 0 && (
            <div className="row wrap ladder-tags">
              <Chips items={definition.tags} />
              <span className="soft small">weight {definition.weight}</span>
            </div>
          )}
          {definition.enabled && definition.reason && <p className="soft small">{definition.reason}</p>}
        </li>
      ))}
    </ol>
  );
}
