import { create } from "zustand";
import { openActivity } from "../api/activity";
import { refresh } from "../api/cache";
import { restartReads } from "../api/reads";
import { cancelDeletedStreams } from "../progress/deleted";
import { applyChange, applyNewAccess, applyNewApprovals, applyNewExecution, markEverything } from "./effects";
import { noteChange } from "./recentChanges";

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 5_000;

export const useConnection = create(() => ({ isOffline: false }));

/** The chance keeps the pages of a whole team from coming back to a restarted server in the same instant. */
function retryDelay(failures: number) {
  const longest = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
  return longest * (0.5 + Math.random() / 2);
}

/** Keeps the page current for as long as it is shown, and gives the function that ends this. */
export function stayCurrent() {
  let failures = 0;
  let streamsOpened = 0;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let closeStream = () => {};

  function disconnect() {
    clearTimeout(retry);
    closeStream();
  }

  function connect() {
    disconnect();
    // A browser has six connections to a host for all its tabs, so a hidden tab does without.
    if (document.visibilityState === "hidden") return;

    const isReconnection = streamsOpened > 0;
    streamsOpened += 1;
    closeStream = openActivity({
      ready() {
        failures = 0;
        useConnection.setState({ isOffline: false });
        if (isReconnection) restartReads();
        markEverything();
        cancelDeletedStreams();
      },
      change(change) {
        noteChange(change);
        applyChange(change);
        if (change.action.endsWith(".delete")) cancelDeletedStreams();
      },
      history: applyNewExecution,
      approvals: applyNewApprovals,
      access: applyNewAccess,
      lost() {
        // A single break is mended before anyone could read about it.
        useConnection.setState({ isOffline: failures > 0 });
        retry = setTimeout(connect, retryDelay(failures));
        failures += 1;
        // The stream also ends with the session, and the browser does not say why it ended.
        void refresh("me");
      },
    });
  }

  connect();
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  return () => {
    disconnect();
    document.removeEventListener("visibilitychange", connect);
    window.removeEventListener("online", connect);
  };
}
