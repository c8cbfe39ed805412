/** Finds the gateways that some limits list, but keep from passing on all that they could. */

import type { Gateway, Limits, Thing } from "../api/types";
import { slots } from "../environments/slots";
import { parentOf } from "../things/kinds";
import { formatList } from "../ui/format";
import type { Catalog } from "./catalog";

export interface GatewayConflict {
  gateway: Gateway;
  refusesEveryCall: boolean;
  /** What is wrong, as the end of a sentence. */
  reason: string;
}

/** The ids of the gateway's environments that the limits leave out. */
export function environmentsOutside(gateway: Gateway, { environmentIds }: Limits) {
  if (!environmentIds) return [];
  const selected = slots.flatMap((slot) => gateway[slot] ?? []);
  return selected.filter((id) => !environmentIds.includes(id));
}

/** Whether `id` is `outerId`, or lies in it at any depth. */
function liesIn(id: string, outerId: string, catalog: Catalog): boolean {
  if (id === outerId) return true;
  const thing = catalog.byId.get(id)?.thing;
  const parent = thing && parentOf(thing);
  return parent ? liesIn(parent.id, outerId, catalog) : false;
}

function nameOf(id: string, kind: Thing["kind"], { byId }: Catalog) {
  const thing = byId.get(id)?.thing;
  return thing ? `its ${kind} “${thing.name}”` : `its ${kind}`;
}

function environmentConflict(gateway: Gateway, limits: Limits, catalog: Catalog): GatewayConflict | undefined {
  const names = environmentsOutside(gateway, limits).map((id) => nameOf(id, "environment", catalog));
  if (names.length === 0) return undefined;
  return { gateway, refusesEveryCall: true, reason: `these limits leave out ${formatList(names)}` };
}

function reachConflict(gateway: Gateway, { scopeIds }: Limits, catalog: Catalog): GatewayConflict | undefined {
  const placeId = gateway.folderId ?? gateway.projectId;
  if (!scopeIds || scopeIds.some((id) => liesIn(placeId, id, catalog))) return undefined;

  const place = nameOf(placeId, gateway.folderId ? "folder" : "project", catalog);
  const reachesPart = scopeIds.some((id) => liesIn(id, placeId, catalog));
  if (reachesPart) return { gateway, refusesEveryCall: false, reason: `these limits reach only a part of ${place}` };
  return { gateway, refusesEveryCall: true, reason: `these limits leave out ${place}` };
}

export function gatewayConflicts(limits: Limits, catalog: Catalog): GatewayConflict[] {
  const listed = (limits.gatewayIds ?? []).flatMap((id) => catalog.byId.get(id)?.thing ?? []);
  const gateways = listed.filter((thing) => thing.kind === "gateway");
  return gateways.flatMap(
    (gateway) => environmentConflict(gateway, limits, catalog) ?? reachConflict(gateway, limits, catalog) ?? [],
  );
}
