/** What is sent when an execution is sent again: its saved request as that is now, or else its recorded text. */

import { queryOptions } from "@tanstack/react-query";
import { queryClient } from "../api/cache";
import { newScratchId } from "../api/scratch";
import { readThing, thingQuery } from "../api/things";
import type { Execution, SavedRequest } from "../api/types";
import { differences } from "../drafts/merging";
import type { EditedRequest } from "../request/edited";
import { blankScratch, type ScratchScope } from "../scratch/blank";
import { readRequestOf } from "./makeRequest";
import { recordedInputs, type RecordedInputs } from "./recordedInputs";
import type { Source } from "./source";

export interface Repeat {
  request: SavedRequest;
  /** The recorded text, if `request` is a blank scratch request. */
  edits?: Partial<EditedRequest>;
  /** In words, what history did not keep of that text. */
  leftOut: string[];
  inputs: RecordedInputs;
}

/** A gateway's call may have matched a saved request, but its path, query and body were the caller's. */
export const savedRequestToRepeat = (execution: Execution, source: Source) =>
  execution.gatewayId ? undefined : source.request;

async function readRepeat(execution: Execution, source: Source): Promise<Repeat> {
  const saved = savedRequestToRepeat(execution, source);
  if (saved) {
    const request = (await readThing(saved.id)) as SavedRequest;
    return { request, leftOut: [], inputs: recordedInputs(execution, request) };
  }

  const scope = (await queryClient.ensureQueryData(thingQuery(source.scopeId))) as ScratchScope;
  const request = blankScratch(newScratchId(scope.id), scope);
  const { fields, leftOut } = await readRequestOf(execution, source);
  return { request, edits: differences<EditedRequest>(fields, request), leftOut, inputs: { typed: {}, unknown: [] } };
}

export const repeatQuery = (execution: Execution, source: Source) =>
  queryOptions({
    queryKey: ["execution", execution.id, "repeat"],
    queryFn: () => readRepeat(execution, source),
    staleTime: Infinity,
    gcTime: 0,
  });
