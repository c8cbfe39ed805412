import { useMutation, useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { LockKeyhole, Trash2 } from "lucide-react";
import { polled } from "../api/polling";
import { storesQuery, testStore } from "../api/secretStores";
import type { SecretStore } from "../api/types";
import type { ScopeProps } from "../scope/panels";
import { useMe } from "../session/useMe";
import { Button, IconButton } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { Badge, ErrorNotice, Loaded } from "../ui/feedback";
import { Section } from "../ui/Section";
import { Sentence } from "../ui/Sentence";
import { askToEndConnection } from "./endConnection";
import { isLoan, storeKinds } from "./kinds";
import { StoreDialog } from "./StoreDialog";
import { StoreFacts } from "./StoreFacts";

const kinds = Object.keys(storeKinds) as SecretStore["kind"][];

interface ConnectionProps {
  workspaceId: string;
  kind: SecretStore["kind"];
  store?: SecretStore;
}

function TestBadge({ passed }: { passed: boolean | undefined }) {
  if (passed === undefined) return <Badge>Not tested</Badge>;
  return passed ? <Badge tone="good">Test passed</Badge> : <Badge tone="bad">Test failed</Badge>;
}

function Connection({ workspaceId, kind, store }: ConnectionProps) {
  const test = useMutation({ mutationFn: (tested: SecretStore) => testStore(tested.id) });
  // Someone else may have replaced or removed the connection since it was tested.
  const result = equal(test.variables, store) ? test.data : undefined;

  const isAdministrator = useMe()?.admin;
  const { title, example } = storeKinds[kind];
  const isLent = store !== undefined && isLoan(store);
  const verb = store ? "Replace" : "Connect";

  const openStoreDialog = () =>
    openDialog(<StoreDialog workspaceId={workspaceId} kind={kind} old={store} onSaved={test.reset} />);

  return (
    <li className="row wrap list-row">
      <LockKeyhole />
      <div className="grow list-row-text">
        <div className="stack tight">
          <div className="row wrap">
            <strong>{title}</strong>
            {isLent && <Badge tone="info">Lent by the administrator</Badge>}
            {store && <TestBadge passed={result?.ok} />}
          </div>
          {store && <StoreFacts store={store} />}
          {isLent ? (
            <p className="soft small">Only for references at or below the prefix</p>
          ) : (
            <p className="soft small breakable">
              For references like <code>{example}</code>
            </p>
          )}
        </div>
        <p className="small breakable" role="status">
          {result && <Sentence text={result.message} />}
        </p>
        <ErrorNotice error={test.error} />
      </div>
      <div className="row">
        {store && (
          <Button aria-label={`Test ${title}`} busy={test.isPending} onClick={() => test.mutate(store)}>
            Test
          </Button>
        )}
        {(isAdministrator || !isLent) && (
          <Button aria-label={`${verb} ${title}`} onClick={openStoreDialog}>
            {verb}
          </Button>
        )}
        {store && (
          <IconButton
            icon={Trash2}
            label={isLent ? `End the loan for ${title}` : `Disconnect ${title}`}
            onClick={() => askToEndConnection(store)}
          />
        )}
      </div>
    </li>
  );
}

export function StoresTab({ scope }: ScopeProps<"workspace">) {
  const query = useQuery({ ...storesQuery(scope.id), ...polled });

  return (
    <Loaded query={query}>
      {(stores) => (
        <div className="padded">
          <Section
            title="Secret stores"
            hint="A variable that is marked External, in its details, is fetched from one of these when a send needs it."
          >
            <ul className="boxed-list">
              {kinds.map((kind) => (
                <Connection
                  key={kind}
                  workspaceId={scope.id}
                  kind={kind}
                  store={stores.find((each) => each.kind === kind)}
                />
              ))}
            </ul>
          </Section>
        </div>
      )}
    </Loaded>
  );
}
