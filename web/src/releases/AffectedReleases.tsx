import { useQuery } from "@tanstack/react-query";
import { thingQuery } from "../api/things";
import type { Release } from "../api/types";
import { ErrorNotice, Notice } from "../ui/feedback";
import { count } from "../ui/format";

/** The changes to a variable that reach into the releases that hold it. */
export type ReleaseEffect = "lock" | "unlock" | "replace" | "delete";

const effects: Record<ReleaseEffect, { verb: string; why: string }> = {
  lock: {
    verb: "changes",
    why: "A release keeps no secret's text. It forgets the value that it froze, and follows this secret from now on.",
  },
  unlock: {
    verb: "changes",
    why: "A release only refers to a secret, so it sends the new, plain value too.",
  },
  replace: {
    verb: "changes",
    why: "A release only refers to a secret, so it sends the new value too.",
  },
  delete: {
    verb: "breaks",
    why: "A release only refers to a secret. Once the secret is deleted, whatever needs it under the release is blocked.",
  },
};

/** A workspace's variable can be in the releases of several projects, whose versions may be equal. */
function ReleaseName({ release }: { release: Release }) {
  const project = useQuery(thingQuery(release.projectId)).data;
  return (
    <li>
      <strong>{release.version}</strong>
      {project && ` of ${project.name}`}
    </li>
  );
}

interface AffectedReleasesProps {
  effect: ReleaseEffect;
  /** Absent until the server has answered. */
  releases?: Release[];
  error?: Error | null;
}

/** Names the releases that a change would alter, for the dialog that asks about that change. */
export function AffectedReleases({ effect, releases = [], error }: AffectedReleasesProps) {
  if (error) return <ErrorNotice title="It is not known which releases this affects" error={error} />;
  if (releases.length === 0) return null;

  const { verb, why } = effects[effect];
  return (
    <Notice alert tone="warn" title={`This ${verb} ${count(releases.length, "release")}`}>
      <ul className="bullets" aria-label="Releases">
        {releases.map((release) => (
          <ReleaseName key={release.id} release={release} />
        ))}
      </ul>
      <p>{why}</p>
    </Notice>
  );
}
