import { OriginText } from "../names/Ladder";
import { EMPTY_SECRET, namesWarnedOf } from "../preview/warnings";
import { WireRequest } from "../preview/WireRequest";
import { Badge } from "../ui/feedback";
import { EmptySecret } from "../ui/MaskedText";
import { Section } from "../ui/Section";
import { NamedValues } from "./NamedValues";
import type { ExecutionProps } from "./tabs";

export function SentRequest({ execution: { outcome, request, variables, overrides, warnings } }: ExecutionProps) {
  const emptySecrets = namesWarnedOf(warnings, EMPTY_SECRET);
  const secretBadge = (name: string) =>
    emptySecrets.includes(name) ? <EmptySecret /> : <Badge tone="secret">Secret</Badge>;

  return (
    <div className="stack padded">
      <Section
        title={outcome === "blocked" ? "As it stood when it was blocked" : "As it left the hushpost server"}
        hint={overrides.length > 0 && `Overridden: ${overrides.join(", ")}. History keeps only the names of overrides.`}
      >
        <WireRequest request={request} />
      </Section>
      {variables.length > 0 && (
        <NamedValues label="Variables used" title="Came from" items={variables}>
          {({ name, origin, secret }) => (
            <>
              <OriginText origin={origin} /> {secret && secretBadge(name)}
            </>
          )}
        </NamedValues>
      )}
    </div>
  );
}
