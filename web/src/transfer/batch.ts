/** Imports several sources in turn, so that an environment finds the project that its collection has made. */

import type { Imported } from "../api/types";
import { holdsRequests } from "./contents";
import type { Source } from "./sources";

export interface Batch {
  sources: Source[];
  /** The project that takes everything. Without one, each collection becomes a project. */
  projectId?: string;
  /** In place of the name that `namedAmong(sources)` gives itself. */
  name?: string;
  /** Where environments go that come with collections. */
  environmentsInto: "projects" | "workspace";
  /** Stops the source that is under way, and those after it. */
  signal?: AbortSignal;
}

export interface Placing {
  projectId?: string;
  name?: string;
}

export interface Success {
  source: Source;
  imported: Imported;
}

export interface Refusal {
  source: Source;
  error: Error;
}

export interface Outcome {
  successes: Success[];
  refusals: Refusal[];
}

/** The source that a typed name is for, if only one can be meant. */
export function namedAmong(sources: Source[]) {
  const candidates = sources.length === 1 ? sources : sources.filter(holdsRequests);
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** Postman shares an environment between collections, and only a project's own wins over their variables. */
function projectsFor(source: Source, batch: Batch, madeProjectIds: string[]) {
  const followsCollections = source.kind === "environment" && batch.environmentsInto === "projects";
  if (batch.projectId || !followsCollections || madeProjectIds.length === 0) return [batch.projectId];
  return madeProjectIds;
}

function errorOf(refusals: Refusal[], { sources }: Batch) {
  if (sources.length === 1) return refusals[0]?.error;

  const sentences = refusals.map(({ source, error }) => `\`${source.name}\`: ${error.message}`);
  return new Error(sentences.join(" "));
}

/** Each source is all or nothing, and a refused one does not stop the others. It throws if nothing was imported. */
export async function importBatch(
  batch: Batch,
  importOne: (source: Source, placing: Placing) => Promise<Imported>,
): Promise<Outcome> {
  const collections = batch.sources.filter(holdsRequests);
  const environments = batch.sources.filter((source) => !holdsRequests(source));
  const successes: Success[] = [];
  const refusals: Refusal[] = [];

  async function attempt(source: Source, projectIds: (string | undefined)[]) {
    const name = source === namedAmong(batch.sources) ? batch.name : undefined;
    try {
      for (const projectId of projectIds) {
        batch.signal?.throwIfAborted();
        successes.push({ source, imported: await importOne(source, { projectId, name }) });
      }
    } catch (error) {
      const cause = batch.signal?.aborted ? new Error("The import was cancelled.") : (error as Error);
      refusals.push({ source, error: cause });
    }
  }

  for (const collection of collections) await attempt(collection, [batch.projectId]);

  // Without their collection, environments would land in the workspace.
  if (collections.length > 0 && successes.length === 0) throw errorOf(refusals, batch);

  const madeProjectIds = successes.flatMap(({ imported }) => imported.projectId ?? []);
  for (const environment of environments) await attempt(environment, projectsFor(environment, batch, madeProjectIds));

  if (successes.length === 0) throw errorOf(refusals, batch);
  return { successes, refusals };
}
