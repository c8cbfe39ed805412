import { notifyManager, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError, hasStatus } from "./client";

/** The first part of each query key, by which a write says what it has made stale. */
export type Topic =
  | "me"
  | "thing"
  | "list"
  | "variables"
  | "preview"
  | "connector"
  | "outputs"
  | "history"
  | "execution"
  | "usage"
  | "generated"
  | "graphqlSchema"
  | "releases"
  | "stores"
  | "uploads"
  | "cookies"
  | "runs"
  | "team"
  | "approvals"
  | "versions"
  | "bin"
  | "spec"
  | "export"
  | "newRequest"
  | "start";

declare module "@tanstack/react-query" {
  interface Register {
    queryKey: readonly [Topic, ...unknown[]];
  }
}

// By default a change reaches the page a timer tick later. A draft is dropped as soon as its save is in the cache, and
// the old value would flash in between.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeRefusal }),
  defaultOptions: {
    // The server may be on this machine, so being offline is no reason not to call it.
    queries: {
      networkMode: "always",
      staleTime: 5_000,
      // A page that is shown again reconnects to the event stream, and catches up then.
      refetchOnWindowFocus: false,
      retry: (failures, error) => failures < 1 && !(error instanceof ApiError),
    },
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

export function noticeRefusal(error: unknown) {
  if (hasStatus(error, 401)) queryClient.setQueryData(["me"], null);
  // The page offered something that the user may not do, so their role has changed.
  if (hasStatus(error, 403)) void refresh("me");
}

export function refresh(...topics: Topic[]) {
  return Promise.all(topics.map((topic) => queryClient.invalidateQueries({ queryKey: [topic] })));
}

const pending = new Set<Promise<unknown>>();

/** What the server answered to one of this page's writes, as far as it was a thing or a variable. */
interface OwnWrite {
  id?: string;
  revision?: number;
  scopeId?: string;
  name?: string;
  /** By this page's clock. */
  answeredAt: number;
}

const OWN_WRITES_KEPT = 50;
let ownWrites: OwnWrite[] = [];

function noteOwnWrite(reply: unknown) {
  const { id, revision, scopeId, name } = (reply ?? {}) as Partial<OwnWrite>;
  const written = { id, revision, scopeId, name, answeredAt: performance.now() };
  ownWrites = [...ownWrites, written].slice(-OWN_WRITES_KEPT);
}

export const isOwnRevision = (id: string, revision: number) =>
  ownWrites.some((written) => written.id === id && written.revision === revision);

export const ownWritesSince = (time: number) => ownWrites.filter(({ answeredAt }) => answeredAt > time);

/** Follows a write, and resolves once what it made `stale` has been read again. */
export async function write<Data>(call: Promise<Data>, ...stale: Topic[]) {
  pending.add(call);
  try {
    const data = await call;
    noteOwnWrite(data);
    await refresh(...stale);
    return data;
  } catch (error) {
    noticeRefusal(error);
    throw error;
  } finally {
    pending.delete(call);
  }
}

export const isWriting = () => pending.size > 0;

/** Waits for the writes under way. A variable is saved as its field is left, and Send must not overtake that. */
export function writesSettled() {
  return Promise.allSettled([...pending]);
}
