import { useQuery } from "@tanstack/react-query";
import { releasesQuery } from "../api/releases";
import { storesQuery } from "../api/secretStores";
import { librariesQuery } from "../api/things";
import type { Scope } from "../api/types";
import type { Feature, ScopeSection } from "./sections";

/** Asks only about the features that `sections` have. */
export function useFeaturesInUse(scope: Scope, sections: ScopeSection[]): Record<Feature, boolean> {
  const has = (wanted: Feature) => sections.some(({ feature }) => feature === wanted);

  const libraries = useQuery({ ...librariesQuery(scope.workspaceId), enabled: has("libraries") });
  const releases = useQuery({ ...releasesQuery(scope.id), enabled: has("releases") });
  const stores = useQuery({ ...storesQuery(scope.workspaceId), enabled: has("stores") });

  return {
    libraries: Boolean(libraries.data?.length),
    releases: Boolean(releases.data?.length),
    stores: Boolean(stores.data?.length),
  };
}
