import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { queryClient } from "./cache";
import { api, at, hasStatus, items, unwrap } from "./client";
import { routeOfCall } from "./scratch";
import type { EnvironmentIds, Preview, RequestView, SavedRequest, SendOptions, Via } from "./types";

// A preview is kept on screen while the next one loads, and never reused: it depends on more than its key.
const live = { placeholderData: keepPreviousData, gcTime: 0, staleTime: 0 };

/** What a request is sent under, whether the call names it or the saved request does. */
export interface Choices {
  environments: EnvironmentIds;
  tags?: string[];
  releaseId?: string | null;
  via?: Via;
}

/** What a request's preview is of. */
export interface PreviewSubject {
  call: SendOptions;
  /** As the page has it. */
  saved: SavedRequest;
  choices: Choices;
}

/** A preview with what it is of, since it stays on screen while the page moves on. */
export interface Shown {
  preview: Preview;
  subject: PreviewSubject;
  /** By this page's clock. */
  askedAt: number;
}

function askForPreview(requestId: string, call: SendOptions, signal?: AbortSignal) {
  const { collection, options } = routeOfCall(requestId, call);
  // With a draft, a scope answers with a request's whole preview.
  return unwrap(api.POST(`/api/v1/${collection}/{id}/preview`, { ...options, signal })) as Promise<Preview>;
}

const INVALID = 400;

/**
 * The server refuses a draft whose capture or assertion is half typed. The rest can be previewed all the same, and the
 * refusal is then one of the preview's errors.
 */
export async function readPreview(requestId: string, call: SendOptions, signal?: AbortSignal): Promise<Preview> {
  try {
    return await askForPreview(requestId, call, signal);
  } catch (error) {
    const hasChecks = Boolean(call.draft?.captures ?? call.draft?.assertions);
    if (!hasChecks || !hasStatus(error, INVALID)) throw error;

    const draft = { ...call.draft, captures: undefined, assertions: undefined };
    const rest = await askForPreview(requestId, { ...call, draft }, signal);
    const refusal = { code: "invalid", message: (error as Error).message, names: [] };
    return { ...rest, ready: false, errors: [refusal, ...rest.errors] };
  }
}

async function readShown(requestId: string, subject: PreviewSubject, signal?: AbortSignal): Promise<Shown> {
  const askedAt = performance.now();
  return { preview: await readPreview(requestId, subject.call, signal), subject, askedAt };
}

export const previewQuery = (requestId: string, subject: PreviewSubject) =>
  queryOptions({
    // With the revision in the key, someone's save would cancel the very read that brings its preview.
    queryKey: ["preview", requestId, subject.call, subject.choices],
    queryFn: ({ signal }) => readShown(requestId, subject, signal),
    ...live,
  });

/** Puts a preview on screen that was asked for no earlier than now. */
export async function previewAfresh(requestId: string, subject: PreviewSubject) {
  const shown = await readShown(requestId, subject);
  queryClient.setQueryData(previewQuery(requestId, subject).queryKey, shown);
  return shown;
}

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

export const scopePreviewQuery = (scopeId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", "scope", scopeId, body],
    queryFn: ({ signal }) => unwrap(api.POST("/api/v1/scopes/{id}/preview", { ...at(scopeId), body, signal })),
    ...live,
  });

export const libraryValuesQuery = (libraryIds: string[], tags: string[]) =>
  queryOptions({
    queryKey: ["preview", "libraries", libraryIds, tags],
    queryFn: ({ signal }) =>
      unwrap(
        api.GET("/api/v1/variablevalues/preview", {
          params: { query: { set: libraryIds, tag: tags, explain: true } },
          signal,
        }),
      ),
    ...live,
  });

export const projectValuesQuery = (id: string, under: EnvironmentIds, releaseId: string, tags: string[]) =>
  queryOptions({
    queryKey: ["preview", "values", id, under, releaseId, tags],
    queryFn({ signal }) {
      const query = {
        workspaceEnvironmentId: under.workspaceEnvironmentId ?? undefined,
        projectEnvironmentId: under.projectEnvironmentId ?? undefined,
        releaseId: releaseId || undefined,
        tag: tags,
        explain: true,
      };
      return unwrap(api.GET("/api/v1/projects/{id}/values/preview", { params: { path: { id }, query }, signal }));
    },
    ...live,
  });

export const generatedNamesQuery = queryOptions({
  queryKey: ["generated"],
  queryFn: async () => (await items(api.GET("/api/v1/generated-values"))).map(({ name }) => name),
  staleTime: Infinity,
});
