/** The secret variables that a preview uses. Every mask reads the same, so only their revisions tell of a change. */

import { useQueries } from "@tanstack/react-query";
import { hasStatus } from "../api/client";
import type { Preview, Variable } from "../api/types";
import { readVariables, variablesQuery } from "../api/variables";

interface SecretPlace {
  scopeId: string;
  name: string;
}

function placesIn(preview: Preview | undefined) {
  const places: SecretPlace[] = [];
  for (const { name, used, secret, origin } of preview?.variables ?? []) {
    const isStored = origin?.level !== "output" && origin?.level !== "override";
    if (used && secret && isStored && origin?.scopeId) places.push({ scopeId: origin.scopeId, name });
  }
  return places;
}

const scopeIdsOf = (places: SecretPlace[]) => [...new Set(places.map(({ scopeId }) => scopeId))];

function foundAt(places: SecretPlace[], variables: Variable[]) {
  return variables.filter(({ scopeId, name }) => places.some((at) => at.scopeId === scopeId && at.name === name));
}

/** As the page has them. */
export function useSecretsIn(preview: Preview | undefined) {
  const places = placesIn(preview);
  const lists = useQueries({ queries: scopeIdsOf(places).map(variablesQuery) });
  const variables = lists.flatMap(({ data }) => data ?? []);
  return foundAt(places, variables);
}

/** As the server has them now. */
export async function readSecretsIn(preview: Preview) {
  const places = placesIn(preview);
  const lists = await Promise.all(scopeIdsOf(places).map(readStillStored));
  return foundAt(places, lists.flat());
}

/** A release can name a scope that has been deleted since. */
function readStillStored(scopeId: string) {
  return readVariables(scopeId).catch((error: unknown): Variable[] => {
    if (hasStatus(error, 404)) return [];
    throw error;
  });
}
