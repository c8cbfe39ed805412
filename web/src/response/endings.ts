import type { Execution } from "../api/types";

export const wasCancelled = ({ error }: Execution) => error?.code === "cancelled";

/** A cancel is the usual way to close an open WebSocket, so there it is no failure. */
export const wasDisconnected = (execution: Execution) =>
  wasCancelled(execution) && execution.response?.stream === "websocket";
