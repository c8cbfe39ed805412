import { useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { polled } from "../api/polling";
import { revokeToken, tokensQuery } from "../api/team";
import type { Credential } from "../api/types";
import { useCatalog, type CatalogQuery } from "../limits/catalog";
import { LimitsSentence } from "../limits/LimitsSentence";
import { Button } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { Badge } from "../ui/feedback";
import { formatDate, formatTime } from "../ui/format";
import { Listing } from "../ui/Listing";
import { StackingTable } from "../ui/StackingTable";
import { roles } from "./roles";
import { TokenDialog } from "./TokenDialog";
import { hasExpired } from "./tokenExpiry";

const columns = [
  { title: "Name" },
  { title: "Role", width: "34%" },
  { title: "Made by" },
  { title: "Made" },
  { title: "Expires" },
  { title: "Actions", untitled: true, width: 80 },
];

function askToRevoke({ id, name }: Credential) {
  const consequence = "Whatever uses it is refused from now on. It cannot be undone.";
  confirm(`Revoke “${name}”?`, consequence, "Revoke", () => revokeToken(id));
}

function Expiry({ token, now }: { token: Credential; now: number }) {
  if (!token.expiresAt) return "Never";
  if (hasExpired(token, now)) return <Badge tone="warn">Expired</Badge>;
  return <span title={formatTime(token.expiresAt)}>{formatDate(token.expiresAt)}</span>;
}

interface TokenRowProps {
  token: Credential;
  names: CatalogQuery;
  now: number;
}

function TokenRow({ token, names, now }: TokenRowProps) {
  return (
    <tr>
      <th scope="row">{token.name}</th>
      <td>
        {token.role ? roles[token.role].title : "Yours"}{" "}
        {token.readSecrets && <Badge tone="secret">Reads secrets</Badge>}
        {token.role && token.limits && <LimitsSentence role={token.role} limits={token.limits} {...names} />}
      </td>
      <td>{token.createdBy?.name ?? <span className="soft">Not recorded</span>}</td>
      <td className="soft" title={formatTime(token.createdAt)}>
        {formatDate(token.createdAt)}
      </td>
      <td className="soft">
        <Expiry token={token} now={now} />
      </td>
      <td className="control">
        <Button small variant="ghost" aria-label={`Revoke ${token.name}`} onClick={() => askToRevoke(token)}>
          Revoke
        </Button>
      </td>
    </tr>
  );
}

/** A workspace's service tokens, or without one the user's own. */
export function Tokens({ workspaceId }: { workspaceId?: string }) {
  const query = useQuery({ ...tokensQuery(workspaceId), ...polled });
  const anyIsLimited = query.data?.some(({ limits }) => limits) ?? false;
  const names = useCatalog(workspaceId ?? "", anyIsLimited);

  const about = workspaceId
    ? "A service token gives a CI job or an agent one role in this workspace, so it can use secrets without holding them."
    : "A personal token acts as you, in all your workspaces. It is for the command line on your own machine.";
  const create = (
    <Button icon={Plus} onClick={() => openDialog(<TokenDialog workspaceId={workspaceId} />)}>
      New token
    </Button>
  );

  return (
    <Listing query={query} icon={KeyRound} title="Tokens" none="No tokens yet" about={about} action={create}>
      {(tokens) => (
        <StackingTable label="Tokens" columns={columns}>
          {tokens.map((token) => (
            <TokenRow key={token.id} token={token} names={names} now={query.dataUpdatedAt} />
          ))}
        </StackingTable>
      )}
    </Listing>
  );
}
