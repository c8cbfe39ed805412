import { useQuery } from "@tanstack/react-query";
import { setOutput } from "../api/outputs";
import { requestsQuery } from "../api/things";
import { differences } from "../drafts/merging";
import { useAskedChoice } from "../libraries/useAskedChoice";
import { useIsLimited } from "../limits/own";
import { scopesInReach, type Fixes } from "../names/fixes";
import { replaceName } from "../names/placeholders";
import { editOverride } from "../preview/Overrides";
import { useMay } from "../team/permissions";
import { useAncestors } from "../things/ancestors";
import type { EditedRequest } from "./edited";
import type { OpenRequest } from "./useOpenRequest";

/** The ways in which a request's page can mend an unresolved name. */
export function useFixes({ request, draft, environments, inUse, preview }: OpenRequest): Fixes {
  const { projectId } = request;
  const ancestors = useAncestors(draft.saved);
  const requests = useQuery(requestsQuery(projectId)).data;
  const asked = useAskedChoice(projectId, preview.data);
  const maySend = useMay("runner");
  const isLimited = useIsLimited();
  const mayGiveValues = maySend && !isLimited;

  return {
    scopes: scopesInReach(draft.saved, ancestors, environments, inUse),
    things: [request, ...ancestors],
    usualScopeId: projectId,
    defineForMe: mayGiveValues ? (value) => setOutput(projectId, { ...value, ...inUse }) : undefined,
    selection: { environments, inUse },
    chooseTagsAndRelease: asked?.change,
    override: mayGiveValues ? (name) => editOverride(request.id, { name }) : undefined,
    capturer: (name) =>
      requests?.find(({ id, captures }) => id !== request.id && captures.some((each) => each.name === name)),
    replacer(from, to) {
      const { url, path, query, headers, body, messages, auth, assertions, clientCertificate } = request;
      const changes = differences<EditedRequest>(
        replaceName({ url, path, query, headers, body, messages, auth, assertions, clientCertificate }, from, to),
        request,
      );
      return Object.keys(changes).length > 0 ? () => draft.change(changes) : undefined;
    },
  };
}
