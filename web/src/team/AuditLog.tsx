import { useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import { Link } from "wouter";
import { auditQuery } from "../api/team";
import { formatTime } from "../ui/format";
import { Listing } from "../ui/Listing";
import { Table } from "../ui/Table";

const ABOUT =
  "Sign-ins, reveals, changes to secrets, members and tokens, and sends under a protected environment. It holds no value.";
const columns = [{ title: "When", width: 190 }, { title: "Who" }, { title: "Did" }, { title: "To" }];

/** A workspace's, or without one the whole server's. */
export function AuditLog({ workspaceId }: { workspaceId?: string }) {
  const query = useInfiniteQuery(auditQuery(workspaceId));
  return (
    <Listing query={query} icon={ScrollText} title="Audit log" none="Nothing in the audit log yet" about={ABOUT}>
      {(entries) => (
        <Table label="Audit log" columns={columns}>
          {entries.map(({ id, at, actor, action, targetId, targetName }) => (
            <tr key={id}>
              <td className="soft">{formatTime(at)}</td>
              <td>{actor}</td>
              <td>
                <code>{action}</code>
              </td>
              <td>
                {action.startsWith("execution.") ? (
                  <Link href={`/executions/${targetId}`}>{targetName}</Link>
                ) : (
                  targetName
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Listing>
  );
}
