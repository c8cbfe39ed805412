import { Info, Lock, Pencil, TriangleAlert } from "lucide-react";
import type { Warning } from "../api/types";
import { GroupList } from "../ui/GroupList";
import { Sentence } from "../ui/Sentence";

/** What was lost comes first. The last group takes the codes that the others do not know. */
const groups = [
  { code: "not_imported", title: "Not carried over", icon: TriangleAlert, tone: "warn" },
  { code: "renamed", title: "Renamed", icon: Pencil, tone: "info" },
  { code: "made_secret", title: "Made secret", icon: Lock, tone: "secret" },
  { code: undefined, title: "Other", icon: Info, tone: "plain" },
] as const;

const groupOf = (warning: Warning) => groups.find(({ code }) => code === warning.code || code === undefined);

export function WarningGroups({ warnings }: { warnings: Warning[] }) {
  return groups.map((group) => (
    <GroupList key={group.title} {...group} items={warnings.filter((each) => groupOf(each) === group)}>
      {({ message }) => <Sentence text={message} />}
    </GroupList>
  ));
}

/** What an import changed or left out, by kind. */
export function Warnings({ warnings }: { warnings: Warning[] }) {
  return (
    <div className="stack long-report" role="region" aria-label="Warnings" tabIndex={0}>
      <WarningGroups warnings={warnings} />
    </div>
  );
}

export const copyableWarnings = (warnings: Warning[]) =>
  warnings.length > 0 ? { what: "Warnings", text: warnings.map(({ message }) => message).join("\n") } : undefined;
