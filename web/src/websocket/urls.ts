/** Stands in place of the method, which a WebSocket request does not use. */
export const WEBSOCKET_METHOD = "WS";

/** Whether the URL itself says so. For one that starts with a variable, only the preview knows. */
export const isWebSocketUrl = (url: string) => /^\s*wss?:\/\//i.test(url);

export function shownMethodOf({ method, url }: { method: string; url: string }) {
  return isWebSocketUrl(url) ? WEBSOCKET_METHOD : method;
}
