import equal from "fast-deep-equal";
import { useQueries } from "@tanstack/react-query";
import type { Change } from "../api/activity";
import type { Shown } from "../api/previews";
import { thingQuery } from "../api/things";
import type { Preview, Thing } from "../api/types";
import { DiffView } from "../diff/DiffView";
import { useRecentChanges } from "../live/recentChanges";
import { InfoDialog } from "../ui/dialogs";
import { requestText } from "./requestText";
import { changedVariables } from "./shown";

/** What shapes a send without appearing in the masked request. */
const UNSEEN_FIELDS = {
  scripts: "scripts",
  settings: "settings",
  clientCertificate: "client certificate",
  workspaceEnvironmentId: "workspace environment",
  projectEnvironmentId: "project environment",
};

const PAST_TENSES: Record<string, string | undefined> = { create: "added", delete: "deleted", restore: "restored" };

/** A sentence for each of those fields that is no longer as the page had it. */
function useChangedFields(sources: Thing[]) {
  const current = useQueries({ queries: sources.map(({ id }) => ({ ...thingQuery(id), staleTime: 0 })) });

  return sources.flatMap((before, index) => {
    const after = current[index]?.data ?? before;
    return Object.entries(UNSEEN_FIELDS)
      .filter(([field]) => !equal(Reflect.get(before, field), Reflect.get(after, field)))
      .map(([, words]) => `The ${words} of the ${before.kind} “${before.name}” changed.`);
  });
}

/** The changes to the request, to what holds it and to its variables that have reached the page since `shown`. */
function useChangesSince({ askedAt, preview, subject }: Shown, sources: Thing[]) {
  const { arrivals } = useRecentChanges();
  const ids: unknown[] = [...sources.map(({ id }) => id), ...Object.values(subject.choices.environments)];
  const used = preview.variables.filter((variable) => variable.used);

  function concernsRequest({ targetId, targetName, scopeId }: Change) {
    return (
      ids.includes(targetId) || used.some(({ name, origin }) => name === targetName && origin?.scopeId === scopeId)
    );
  }

  return arrivals
    .filter(({ arrivedAt }) => arrivedAt > askedAt)
    .map(({ change }) => change)
    .filter(concernsRequest);
}

function sentenceOf({ actor, action, targetName }: Change) {
  const [subject, verb = ""] = action.split(".");
  return `${actor} ${PAST_TENSES[verb] ?? "changed"} the ${subject} “${targetName}”.`;
}

interface ChangedDialogProps {
  shown: Shown;
  now: Preview;
  /** The request and what holds it, as the page had them at the time. */
  sources: Thing[];
}

/** Says why nothing was sent. It cannot send: that takes a new look at the page. */
export function ChangedDialog({ shown, now, sources }: ChangedDialogProps) {
  const changes = useChangesSince(shown, sources);
  const variables = changedVariables(shown.preview, now)
    .filter((name) => !changes.some(({ targetName }) => targetName === name))
    .map((name) => `The variable “${name}” changed.`);
  const reasons = new Set([...changes.map(sentenceOf), ...variables, ...useChangedFields(sources)]);

  const before = requestText(shown.preview.request);
  const after = requestText(now.request);
  return (
    <InfoDialog wide title="Nothing was sent">
      <p>The request changed after it was shown to you. Look it over, then send it again.</p>
      {reasons.size > 0 && (
        <ul className="bullets" aria-label="What changed">
          {[...reasons].map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
      )}
      {before !== after && <DiffView before={before} after={after} beforeLabel="Shown" afterLabel="Now" />}
      {before === after && (
        <p className="soft">
          With its secrets masked it reads the same.
          {reasons.size === 0 && " A secret, a file, a script or an environment that it uses is not as it was."}
        </p>
      )}
    </InfoDialog>
  );
}
