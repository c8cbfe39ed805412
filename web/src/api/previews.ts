import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { queryClient } from "./cache";
import { api, at, hasStatus, items, unwrap } from "./client";
import { routeOfCall } from "./scratch";
import type { EnvironmentIds, Preview, SavedRequest, SendOptions, Via } from "./types";

/** A preview is kept on screen while the next one loads, and never reused: it depends on more than its key. */
export const likePreview = { placeholderData: keepPreviousData, gcTime: 0, staleTime: 0 };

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
    ...likePreview,
  });

/** Puts a preview on screen that was asked for no earlier than now. */
export async function previewAfresh(requestId: string, subject: PreviewSubject) {
  const shown = await readShown(requestId, subject);
  queryClient.setQueryData(previewQuery(requestId, subject).queryKey, shown);
  return shown;
}

export const scopePreviewQuery = (scopeId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", "scope", scopeId, body],
    queryFn: ({ signal }) => unwrap(api.POST("/api/v1/scopes/{id}/preview", { ...at(scopeId), body, signal })),
    ...likePreview,
  });

export const generatedNamesQuery = queryOptions({
  queryKey: ["generated"],
  queryFn: async () => (await items(api.GET("/api/v1/generated-values"))).map(({ name }) => name),
  staleTime: Infinity,
});
