import { api, at, unwrap } from "./client";
import type { EnvironmentIds, Preview, RequestView } from "./types";

/** A request that has a URL and nothing else, so that all it holds is added by hushpost. */
export interface BareCall {
  /** As typed. */
  url: string;
  isResolved: boolean;
  request: RequestView;
  /** The names of the headers that it has from its folders and its project. */
  sharedHeaders: string[];
}

export async function previewBareCall(scopeId: string, url: string, environments: EnvironmentIds): Promise<BareCall> {
  const body = { ...environments, draft: { url } };
  // With a draft, the reply is the whole preview.
  const preview = (await unwrap(api.POST("/api/v1/scopes/{id}/preview", { ...at(scopeId), body }))) as Preview;
  return {
    url,
    isResolved: !preview.unresolved.some(({ usedIn }) => usedIn.includes("url")),
    request: preview.request,
    sharedHeaders: preview.inheritedHeaders?.map(({ name }) => name) ?? [],
  };
}
