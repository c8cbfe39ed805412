/** Says in one sentence what a token or a member can do under some limits. */

import type { ApprovalRule, Limits, Role, Thing } from "../api/types";
import { isWrite } from "../environments/protected";
import { count, formatAlternatives, formatList } from "../ui/format";
import type { Catalog } from "./catalog";
import { gatewayConflicts } from "./gatewayConflicts";

const MOST_NAMED = 3;

const approvalClauses: Record<ApprovalRule, string> = {
  writes: "a person must approve each write",
  protected: "a person must approve each write under a protected environment",
  all: "a person must approve each call",
};

const CONFIRMS_ALONE = "the caller can confirm their own writes under a protected environment";

const quoted = ({ name }: Thing) => `“${name}”`;
const withKind = (thing: Thing) => `the ${thing.kind} ${quoted(thing)}`;
const asReach = (thing: Thing) => (thing.kind === "request" ? withKind(thing) : `what is saved in ${withKind(thing)}`);

/** The first few by name, then how many more there are. */
function namesOf(ids: string[], nameOf: (thing: Thing) => string, { byId }: Catalog) {
  const known = ids.flatMap((id) => byId.get(id)?.thing ?? []);
  const names = known.slice(0, MOST_NAMED).map(nameOf);
  if (known.length > MOST_NAMED) names.push(`${known.length - MOST_NAMED} more`);
  return names;
}

function environmentsOf({ environmentIds }: Limits, catalog: Catalog) {
  if (!environmentIds) return "under any environment";

  // Limits always allow a send that selects none.
  return `under ${formatAlternatives([...namesOf(environmentIds, quoted, catalog), "no environment"])}`;
}

function gatewaysOf(limits: Limits, catalog: Catalog) {
  const conflicts = gatewayConflicts(limits, catalog);
  const isBlocked = ({ id }: Thing) => conflicts.some((each) => each.gateway.id === id && each.refusesEveryCall);
  const nameOf = (thing: Thing) =>
    isBlocked(thing) ? `${withKind(thing)} (blocked by these limits)` : withKind(thing);
  return namesOf(limits.gatewayIds ?? [], nameOf, catalog);
}

/** A project's environment is of use only to a caller who reaches something in that project. */
function isUsable(environment: Thing, { environmentIds, scopeIds }: Limits, { byId }: Catalog) {
  if (environmentIds && !environmentIds.includes(environment.id)) return false;

  const { projectId } = environment;
  if (!projectId || !scopeIds) return true;
  return scopeIds.some((id) => id === projectId || byId.get(id)?.thing.projectId === projectId);
}

function allowsProtectedWrites(limits: Limits, catalog: Catalog) {
  if (limits.methods && !limits.methods.some(isWrite)) return false;

  const isProtected = (thing: Thing) => thing.kind === "environment" && thing.protected;
  return catalog.environments.some(({ thing }) => isProtected(thing) && isUsable(thing, limits, catalog));
}

function whatIsAllowed(role: Role, limits: Limits, catalog: Catalog) {
  const { scopeIds, methods, approval } = limits;
  const scopes = scopeIds ? namesOf(scopeIds, asReach, catalog) : ["every saved request"];
  if (scopes.length === 0) return "Can reach no request";

  const reach = `${formatList(scopes)} ${environmentsOf(limits, catalog)}`;
  if (role === "viewer" || methods?.length === 0) return `Can read ${reach}, and send nothing`;

  const clauses = [`Can send ${reach}`];
  const gateways = gatewaysOf(limits, catalog);
  if (gateways.length > 0) clauses.push(`and call ${formatList(gateways)}`);
  if (methods) clauses.push(`with ${formatAlternatives(methods)} only`);

  const allowed = clauses.join(", ");
  if (approval) return `${allowed}; ${approvalClauses[approval]}`;
  return allowsProtectedWrites(limits, catalog) ? `${allowed}; ${CONFIRMS_ALONE}` : allowed;
}

export function describeLimits(role: Role, limits: Limits, catalog: Catalog) {
  const ids = [limits.scopeIds, limits.environmentIds, limits.gatewayIds].flatMap((list) => list ?? []);
  const missing = ids.filter((id) => !catalog.byId.has(id)).length;
  if (missing > 0 && catalog.isPartial) return "Has limits that name things which you cannot see.";

  const allowed = whatIsAllowed(role, limits, catalog);
  return missing > 0 ? `${allowed} (also listed: ${count(missing, "deleted item")}).` : `${allowed}.`;
}
