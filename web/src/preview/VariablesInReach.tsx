import { ChevronRight } from "lucide-react";
import { Collapsible } from "radix-ui";
import { use, useState } from "react";
import type { ResolvedVariable } from "../api/types";
import { Ladder, OriginText } from "../names/Ladder";
import { NamesContext, stateOf } from "../names/names";
import { Button } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { count } from "../ui/format";
import { EmptySecret, MaskedText } from "../ui/MaskedText";
import { Section } from "../ui/Section";

function ShortValue({ variable }: { variable: ResolvedVariable }) {
  if (variable.empty) return <EmptySecret />;
  if (!variable.value) return <em className="soft">{variable.origin ? "empty" : "no value"}</em>;
  return (
    <code>
      <MaskedText text={variable.value.slice(0, 200)} />
    </code>
  );
}

/** A list item with a name's value and origin, which opens into all its definitions. */
export function Explanation({ variable }: { variable: ResolvedVariable }) {
  const { name, origin, definitions } = variable;
  const won = definitions.find(({ winner }) => winner);
  const losers = definitions.filter(({ winner }) => !winner).length;
  const whyNoneWins = definitions.some(({ enabled }) => enabled) ? "Needs other tags" : "All disabled";

  return (
    <Collapsible.Root asChild>
      <li>
        <Collapsible.Trigger className="explanation">
          <ChevronRight />
          <span className="truncate">
            <code className="name" data-state={stateOf(name, use(NamesContext))}>
              {name}
            </code>
          </span>
          <span className="truncate">
            <ShortValue variable={variable} />
          </span>
          <span className="row">
            <span className="grow truncate soft small" title={origin?.scopeName ?? undefined}>
              {won ? <OriginText origin={won} /> : whyNoneWins}
              {won && won.tags.length > 0 && ` · ${won.tags.join(", ")}`}
            </span>
            {origin && losers > 0 && (
              <span title={`Wins over ${count(losers, "other definition")}`}>
                <Badge>+{losers}</Badge>
              </span>
            )}
          </span>
        </Collapsible.Trigger>
        <Collapsible.Content className="explanation-ladder">
          <Ladder definitions={definitions} />
        </Collapsible.Content>
      </li>
    </Collapsible.Root>
  );
}

/** The names that a request uses, each with the reason for its value; on request, all that it could use. */
export function VariablesInReach({ variables }: { variables: ResolvedVariable[] }) {
  const [all, setAll] = useState(false);
  const used = variables.filter((variable) => variable.used);
  const shown = all ? variables : used;
  const toggle = (
    <Button small variant="ghost" onClick={() => setAll(!all)}>
      {all ? "Hide unused" : `Show ${count(variables.length - used.length, "unused name")}`}
    </Button>
  );
  return (
    <Section title="Why these values" action={used.length < variables.length && toggle}>
      {shown.length === 0 ? (
        <p className="soft">This request uses no defined variable.</p>
      ) : (
        <ul className="boxed-list">
          {shown.map((variable) => (
            <Explanation key={variable.name} variable={variable} />
          ))}
        </ul>
      )}
    </Section>
  );
}
