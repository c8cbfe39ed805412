import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { readPreview, type Shown } from "../api/previews";
import { markStale } from "../live/stale";
import { lacksConnector } from "./problems";

const POLL_MS = 2_000;

/**
 * Has the preview read again when the user's connector arrives or goes, which no event announces.
 * Polling the shown preview itself would redraw its generated values under the reader's eyes.
 */
export function useConnectorWatch(requestId: string, shown: Shown | undefined) {
  const call = shown?.subject.call ?? {};
  const isWatching = call.via === "me";
  const { data: isMissing, dataUpdatedAt } = useQuery({
    queryKey: ["connector", requestId],
    queryFn: async ({ signal }) => lacksConnector(await readPreview(requestId, call, signal)),
    enabled: isWatching,
    refetchInterval: POLL_MS,
    gcTime: 0,
  });

  const isShownMissing = shown && lacksConnector(shown.preview);
  const hasChanged = isWatching && isMissing !== undefined && isMissing !== isShownMissing;
  useEffect(() => {
    if (hasChanged) markStale({ queryKey: ["preview", requestId] });
  }, [hasChanged, dataUpdatedAt, requestId]);
}
