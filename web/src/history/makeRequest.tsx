import { previewBareCall, type BareCall } from "../api/bareCall";
import { queryClient } from "../api/cache";
import { environmentsQuery, thingQuery } from "../api/things";
import type { EnvironmentIds, Execution } from "../api/types";
import { ifStillThere } from "../environments/current";
import { slotOwners, type Slot } from "../environments/slots";
import { pathBelow } from "../request/urlParts";
import { openScratch } from "../scratch/openScratch";
import { openDialog } from "../ui/dialogs";
import { LeftOutDialog } from "./LeftOutDialog";
import { literalOriginOf, requestFromRecord } from "./requestFromRecord";
import type { Source } from "./source";

const LEADING_NAME = /^\{\{[^{}]+\}\}/;
const SCHEME = /^[a-z]+:\/\//;

/** Each takes two previews. */
const MOST_VARIABLES_TRIED = 20;

async function environmentsStillThere(execution: Execution): Promise<EnvironmentIds> {
  const project = await queryClient.ensureQueryData(thingQuery(execution.projectId));

  async function pick(slot: Slot, id: string) {
    const environments = await queryClient.fetchQuery(environmentsQuery({ kind: slotOwners[slot], id }));
    return ifStillThere(execution[slot], environments) ?? null;
  }
  return {
    workspaceEnvironmentId: await pick("workspaceEnvironmentId", project.workspaceId),
    projectEnvironmentId: await pick("projectEnvironmentId", project.id),
  };
}

/** The ways in which a variable that the execution used could have begun its URL. */
function basesAmongVariables({ variables, request }: Execution) {
  // One masked value looks like any other.
  const plain = variables.filter(({ secret }) => !secret).slice(0, MOST_VARIABLES_TRIED);
  const scheme = SCHEME.exec(request.url)?.[0] ?? "";
  return plain.flatMap(({ name }) => [`{{${name}}}`, `${scheme}{{${name}}}`]);
}

/** A base such as `{{baseUrl}}` is kept if it still leads where the execution went. The source's own comes first. */
async function bareCallFor(execution: Execution, source: Source, environments: EnvironmentIds): Promise<BareCall> {
  const preview = (base: string) => previewBareCall(source.scopeId, base, environments);

  async function firstThatLeadsThere(bases: string[]) {
    const calls = await Promise.all(bases.map(preview));
    return calls.find((bare) => bare.isResolved && pathBelow(bare.request.url, execution.request.url) !== undefined);
  }

  const ownBase = source.gateway?.url ?? LEADING_NAME.exec(source.request?.url ?? "")?.[0];
  return (
    (await firstThatLeadsThere(ownBase ? [ownBase] : [])) ??
    (await firstThatLeadsThere(basesAmongVariables(execution))) ??
    preview(literalOriginOf(execution.request))
  );
}

/** The fields of a request that sends what `execution` sent, in the source's scope, and what they lack. */
export async function readRequestOf(execution: Execution, source: Source) {
  const environments = await environmentsStillThere(execution);
  const { fields, leftOut } = requestFromRecord(execution, await bareCallFor(execution, source, environments));
  return { fields: { ...fields, ...environments }, leftOut };
}

export async function makeRequest(execution: Execution, source: Source) {
  const { fields, leftOut } = await readRequestOf(execution, source);
  await openScratch(source.scopeId, fields);
  if (leftOut.length > 0) openDialog(<LeftOutDialog title="Not all of it is in the request" parts={leftOut} />);
}
