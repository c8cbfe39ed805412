import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import { Link } from "wouter";
import { auditQuery } from "../api/team";
import { workspacesQuery } from "../api/things";
import type { AuditEntry } from "../api/types";
import { Badge } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { Listing } from "../ui/Listing";
import { StackingTable } from "../ui/StackingTable";
import { actorKinds, describeAction } from "./auditWords";

const ABOUT =
  "Sign-ins, reveals, deletes, runs, approvals, changes to secrets, members and tokens, and sends under a protected environment. It holds no value.";

const columns = [
  { title: "When", width: 190 },
  { title: "Who" },
  { title: "Did", width: "24%" },
  { title: "To", width: "28%" },
  { title: "Outcome", width: 104 },
];

const outcomeBadges = {
  completed: <Badge tone="good">Completed</Badge>,
  blocked: <Badge tone="warn">Blocked</Badge>,
  failed: <Badge tone="bad">Failed</Badge>,
};

/** Where the targets of an action have their pages. */
const targetPages: Record<string, string> = {
  "execution.protected": "/executions",
  "run.start": "/runs",
  "approval.ask": "/approvals",
  "approval.approve": "/approvals",
  "approval.deny": "/approvals",
  "approval.use": "/approvals",
};

/** What concerns a person has an entry in each of their workspaces, and only this tells those apart. */
function InWorkspace({ id }: { id: string }) {
  const workspaces = useQuery(workspacesQuery).data;
  if (!workspaces) return null;

  const workspace = workspaces.find((other) => other.id === id);
  return <p className="soft small">Workspace: {workspace?.name ?? "deleted"}</p>;
}

function Entry({ entry, namesWorkspace }: { entry: AuditEntry; namesWorkspace: boolean }) {
  const { at, actor, actorKind, action, targetId, targetName, detail, place, outcome } = entry;
  const page = targetPages[action];
  return (
    <tr>
      <td className="soft">{formatTime(at)}</td>
      <td>
        {actor}
        {actorKind && <p className="soft small">{actorKinds[actorKind]}</p>}
      </td>
      <td>
        {describeAction(entry)}
        <p className="soft">
          <code>{action}</code>
        </p>
      </td>
      <td>
        {page && targetId ? <Link href={`${page}/${targetId}`}>{targetName}</Link> : targetName}
        {detail && <p className="soft small">{detail}</p>}
        {place && <p className="soft small">in {place}</p>}
        {namesWorkspace && entry.workspaceId && <InWorkspace id={entry.workspaceId} />}
      </td>
      <td>{outcome && outcomeBadges[outcome]}</td>
    </tr>
  );
}

/** A workspace's, or without one the whole server's. */
export function AuditLog({ workspaceId }: { workspaceId?: string }) {
  const query = useInfiniteQuery(auditQuery(workspaceId));
  return (
    <Listing query={query} icon={ScrollText} title="Audit log" none="Nothing in the audit log yet" about={ABOUT}>
      {(entries) => (
        <StackingTable label="Audit log" columns={columns}>
          {entries.map((entry) => (
            <Entry key={entry.id} entry={entry} namesWorkspace={!workspaceId} />
          ))}
        </StackingTable>
      )}
    </Listing>
  );
}
