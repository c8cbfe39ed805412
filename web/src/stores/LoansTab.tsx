import { useQuery } from "@tanstack/react-query";
import { LockKeyhole } from "lucide-react";
import { Link } from "wouter";
import { polled } from "../api/polling";
import { loansQuery } from "../api/secretStores";
import { workspacesQuery } from "../api/things";
import type { SecretStore } from "../api/types";
import { Button } from "../ui/Button";
import { Listing } from "../ui/Listing";
import { askToEndConnection } from "./endConnection";
import { storeKinds } from "./kinds";
import { StoreFacts } from "./StoreFacts";

const ABOUT =
  "A loan lets a workspace read a part of Vault or AWS with the server's own identity. You make one under the workspace's Secret stores.";

function Loan({ loan }: { loan: SecretStore }) {
  const workspaces = useQuery(workspacesQuery).data;
  const workspace = workspaces?.find(({ id }) => id === loan.workspaceId)?.name ?? "a workspace";
  const name = `${storeKinds[loan.kind].title} for ${workspace}`;

  return (
    <li className="row wrap list-row">
      <LockKeyhole />
      <div className="grow list-row-text stack tight">
        <Link className="breakable" href={`/workspaces/${loan.workspaceId}/stores`}>
          {name}
        </Link>
        <StoreFacts store={loan} />
      </div>
      <Button aria-label={`End the loan of ${name}`} onClick={() => askToEndConnection(loan)}>
        End the loan
      </Button>
    </li>
  );
}

export function LoansTab() {
  const query = useQuery({ ...loansQuery, ...polled });

  return (
    <Listing query={query} icon={LockKeyhole} title="Loans" none="Nothing is lent" about={ABOUT}>
      {(loans) => (
        <ul className="boxed-list">
          {loans.map((loan) => (
            <Loan key={loan.id} loan={loan} />
          ))}
        </ul>
      )}
    </Listing>
  );
}
