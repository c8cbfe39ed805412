import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { getIntrospectionQuery, type GraphQLSchema } from "graphql";
import { queryClient, refresh, writesSettled } from "../api/cache";
import { hasStatus } from "../api/client";
import { execute, type ExecutionListener } from "../api/execute";
import { readPreview } from "../api/previews";
import type { Preview, SendOptions } from "../api/types";
import { confirmWithout } from "../environments/DeletedChoiceNotices";
import { confirmRefused } from "../environments/protected";
import { sureBlockerOf } from "../request/approval";
import { splitUrl } from "../request/urlParts";
import type { OpenRequest } from "../request/useOpenRequest";
import { useAncestors } from "../things/ancestors";
import { askIfVariablesAreUnsaved } from "../variables/UnsavedVariables";
import { confirmIntrospection } from "./confirmIntrospection";
import { schemaIn } from "./schemaReply";

/** How long a schema stays in memory after its last use. */
const KEPT_MS = 60 * 60 * 1000;

const ignore = () => {};
const UNWATCHED: ExecutionListener = { started: ignore, head: ignore, message: ignore, unsent: ignore };

/** The requests of a project that go to one address share a schema. */
function keyOf(projectId: string, preview: Preview | undefined) {
  return ["graphqlSchema", projectId, preview && splitUrl(preview.request.url).address] as const;
}

/** The request as it is on screen, asking for the schema, and without what it would do with its own response. */
function introspectionOf({ call, request }: OpenRequest): SendOptions {
  return {
    ...call,
    draft: {
      ...call.draft,
      method: "POST",
      body: { type: "graphql", query: getIntrospectionQuery(), variables: "" },
      assertions: [],
      captures: [],
      scripts: { pre: request.scripts.pre, post: "" },
    },
  };
}

/** The call, and the preview that it has to match. */
interface Introspection {
  call: SendOptions;
  preview: Preview;
}

async function send(requestId: string, { call, preview }: Introspection) {
  try {
    const expecting = { ...call, expect: preview.fingerprint };
    const execution = await execute(requestId, expecting, UNWATCHED, new AbortController().signal);
    if (!execution) throw new Error("The connection to the hushpost server was lost.");
    return execution;
  } catch (error) {
    if (!hasStatus(error, 412)) throw error;
    throw new Error("Someone has just changed what would be sent, so nothing was. Look it over.", { cause: error });
  } finally {
    void refresh("history", "outputs", "cookies", "preview");
  }
}

/** The schema of the API that a request goes to. `load` asks the API, with the questions that Send would ask first. */
export function useSchema(open: OpenRequest) {
  const { request, draft, protectedNames, deletedChoices } = open;
  const ancestors = useAncestors(draft.saved);
  const { data: schema } = useQuery<GraphQLSchema>({
    queryKey: keyOf(request.projectId, open.preview.data),
    queryFn: skipToken,
    gcTime: KEPT_MS,
  });

  const sending = useMutation({
    async mutationFn(introspection: Introspection) {
      const execution = await send(request.id, introspection);
      if (execution.error?.code === "confirmation_required") {
        return confirmRefused(protectedNames, execution, () => sendConfirmed(introspection));
      }
      queryClient.setQueryData(keyOf(request.projectId, introspection.preview), schemaIn(execution));
    },
  });

  function sendConfirmed({ call, preview }: Introspection) {
    sending.mutate({ call: { ...call, confirm: true }, preview });
  }

  function askIfProtected(introspection: Introspection) {
    if (protectedNames.length === 0) return sending.mutate(introspection);
    confirmIntrospection(protectedNames, introspection.preview.request, () => sendConfirmed(introspection));
  }

  const preparing = useMutation({
    async mutationFn(call: SendOptions) {
      sending.reset();
      if (draft.obstacle) throw new Error(draft.obstacle);

      await writesSettled();
      const preview = await readPreview(request.id, { ...call, confirm: true });
      const blocker = protectedNames.length > 0 && sureBlockerOf(preview, [...ancestors, request]);
      if (blocker) throw new Error(blocker.message);

      const goOn = () => askIfProtected({ call, preview });
      if (deletedChoices.length === 0) return goOn();
      confirmWithout(deletedChoices, preview.request, goOn);
    },
  });

  return {
    schema,
    isLoading: preparing.isPending || sending.isPending,
    error: preparing.error ?? sending.error,
    load: () => askIfVariablesAreUnsaved(() => preparing.mutate(introspectionOf(open))),
  };
}
