import { useEffect, useLayoutEffect } from "react";
import { sendingOf, updateSending } from "../request/sending";
import { tabStorage } from "../ui/storage";

/** Holds the id of the request whose Response tab was open, and nothing of the response. */
const KEY = "hushpost.responseWasOpen";

function wasReloaded() {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}

/** A page that is reloaded on a request's Response tab comes back on it. */
export function useResponseTabOverReload(requestId: string) {
  useLayoutEffect(() => {
    if (tabStorage.getItem(KEY) === requestId && wasReloaded()) updateSending(requestId, { resultTab: "response" });
    tabStorage.removeItem(KEY);
  }, [requestId]);

  useEffect(() => {
    function remember() {
      if (sendingOf(requestId).resultTab === "response") tabStorage.setItem(KEY, requestId);
    }

    window.addEventListener("pagehide", remember);
    return () => window.removeEventListener("pagehide", remember);
  }, [requestId]);
}
