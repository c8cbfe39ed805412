import { ShieldAlert } from "lucide-react";
import type { Choices } from "../api/previews";
import { protectedAmong } from "../environments/protected";
import { describeEnvironments, type Environments } from "../environments/useEnvironments";
import { routeOf, useReleaseName } from "../request/choices";
import { Badge } from "../ui/feedback";

interface StartedUnderProps {
  projectId: string;
  choices: Choices;
  environments: Environments;
}

/** What a send under way began with. The page's pickers may have moved on since. */
export function StartedUnder({ projectId, choices, environments }: StartedUnderProps) {
  const { tags = [] } = choices;
  const isProtected = protectedAmong(environments, choices.environments).length > 0;
  const parts = [
    describeEnvironments(environments, choices.environments),
    useReleaseName(projectId, choices.releaseId),
    tags.length > 0 && `Tags: ${tags.join(", ")}`,
    `From ${routeOf(choices)}`,
  ];

  return (
    <span className="row started-under" role="group" aria-label="Sent under">
      {isProtected && (
        <Badge tone="warn" icon={ShieldAlert}>
          Protected
        </Badge>
      )}
      <span className="soft small breakable">{parts.filter(Boolean).join(" · ")}</span>
    </span>
  );
}
