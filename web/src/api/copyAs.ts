import { queryOptions } from "@tanstack/react-query";
import { writesSettled } from "./cache";
import { api, unwrap } from "./client";
import { routeOfCall } from "./scratch";
import type { SendOptions } from "./types";

export const curlQuery = (requestId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", "curl", requestId, body],
    async queryFn({ signal }) {
      await writesSettled();
      const { collection, options } = routeOfCall(requestId, body);
      return unwrap(api.POST(`/api/v1/${collection}/{id}/curl`, { ...options, signal, parseAs: "text" }));
    },
    gcTime: 0,
  });

/** The request for another tool to send, with a placeholder for each secret. */
export const portableQuery = (requestId: string, body: SendOptions) =>
  queryOptions({
    queryKey: ["preview", "portable", requestId, body],
    async queryFn({ signal }) {
      await writesSettled();
      const { collection, options } = routeOfCall(requestId, body);
      return unwrap(api.POST(`/api/v1/${collection}/{id}/portable`, { ...options, signal }));
    },
    gcTime: 0,
  });
