/** Calls that change nothing, and so can be made again when their connection may be dead. */

/** Each aborts one read's current attempt. */
const underWay = new Set<AbortController>();

const isRead = ({ method, url }: Request) => method === "GET" || url.endsWith("/preview");

/** Like `fetch`, but `restartReads` reaches a read until the last byte of its reply has arrived. */
export async function restartableFetch(request: Request): Promise<Response> {
  if (!isRead(request)) return fetch(request);

  const attempt = new AbortController();
  const abort = () => attempt.abort();
  request.signal.throwIfAborted();
  request.signal.addEventListener("abort", abort);
  underWay.add(attempt);
  try {
    const response = await fetch(request.clone(), { signal: attempt.signal });
    await response.clone().arrayBuffer();
    return response;
  } catch (error) {
    if (attempt.signal.aborted) return restartableFetch(request);
    throw error;
  } finally {
    underWay.delete(attempt);
    request.signal.removeEventListener("abort", abort);
  }
}

/**
 * A read on a dead connection may never end. It also keeps one of the browser's six connections, and the browser makes
 * later reads of the same URL wait for it.
 */
export function restartReads() {
  for (const attempt of underWay) attempt.abort();
}
