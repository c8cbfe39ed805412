import type { Limits } from "../api/types";
import { Notice } from "../ui/feedback";
import type { Catalog } from "./catalog";
import { gatewayConflicts, type GatewayConflict } from "./gatewayConflicts";

function warningOf({ gateway, refusesEveryCall, reason }: GatewayConflict) {
  const effect = refusesEveryCall ? "will refuse every call" : "will pass on only calls that match a request in reach";
  return `The gateway “${gateway.name}” ${effect}, since ${reason}.`;
}

export function GatewayWarnings({ limits, catalog }: { limits: Limits; catalog: Catalog }) {
  const conflicts = gatewayConflicts(limits, catalog);
  if (conflicts.length === 0) return null;

  return (
    <Notice tone="warn" alert>
      {conflicts.map((conflict) => (
        <p key={conflict.gateway.id} className="breakable">
          {warningOf(conflict)}
        </p>
      ))}
    </Notice>
  );
}
