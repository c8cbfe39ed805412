import createClient from "openapi-fetch";
import { mayHoldLongInteger, parseExactly } from "./exactJson";
import { restartableFetch } from "./reads";
import { Refusal } from "./refusals";
import type { paths } from "./schema";

export const api = createClient<paths>({ fetch: restartableFetch });

/** The replies that the client library would parse with rounded numbers, parsed again without that loss. */
const exactBodies = new WeakMap<Response, unknown>();

api.use({
  async onResponse({ response }) {
    if (!response.headers.get("Content-Type")?.startsWith("application/json")) return;

    const text = await response.clone().text();
    if (mayHoldLongInteger(text)) exactBodies.set(response, parseExactly(text));
  },
});

/** A refusal by the server. Its `detail` is written to be shown. */
export class ApiError extends Refusal {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail, status === 400 ? "anywhere" : "after that");
  }
}

export function hasStatus(error: unknown, status: number) {
  return error instanceof ApiError && error.status === status;
}

export interface Reply<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

/** The body of a reply, or an error whose message can be shown. */
export async function unwrap<Data>(call: Promise<Reply<Data>>) {
  const { data, error, response } = await call.catch((cause: unknown) => {
    throw new Error("The hushpost server did not answer. Check that it is running, then try again.", { cause });
  });
  if (response.ok) return (exactBodies.get(response) ?? data) as Data;
  const detail = error instanceof Object && "detail" in error ? String(error.detail) : undefined;
  throw new ApiError(response.status, detail ?? `The hushpost server answered ${response.status}. Try again.`);
}

export async function items<Item>(call: Promise<Reply<{ items: Item[] }>>) {
  return (await unwrap(call)).items;
}

/** The options of a call to a path with one `{id}`. */
export const at = (id: string) => ({ params: { path: { id } } });

/** The same, for a write that must fail if someone else has saved since `revision`. */
export const atRevision = (id: string, revision?: number) => ({
  ...at(id),
  headers: revision === undefined ? {} : { "If-Match": `"${revision}"` },
});

/** The options of a call whose body is a file's own bytes. */
export const sending = (file: Blob) => ({
  body: file as never,
  bodySerializer: () => file,
  headers: { "Content-Type": "application/octet-stream" },
});
