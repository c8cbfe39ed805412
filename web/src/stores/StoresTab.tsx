import { useMutation, useQuery } from "@tanstack/react-query";
import { Trash2, Vault } from "lucide-react";
import { deleteStore, storesQuery, testStore } from "../api/secretStores";
import type { SecretStore } from "../api/types";
import type { ScopeProps } from "../scope/panels";
import { Button, IconButton } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { Badge, ErrorNotice, Loaded } from "../ui/feedback";
import { Section } from "../ui/Section";
import { Sentence } from "../ui/Sentence";
import { storeKinds } from "./kinds";
import { StoreDialog } from "./StoreDialog";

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
  const test = useMutation({ mutationFn: testStore });
  const { title, example } = storeKinds[kind];
  const disconnect = (id: string) =>
    confirm(
      `Disconnect ${title}?`,
      "Its credential is deleted, and a send that needs one of its secrets is blocked.",
      "Disconnect",
      () => deleteStore(id),
    );
  return (
    <li className="row wrap list-row">
      <Vault />
      <div className="grow list-row-text">
        <div className="row wrap">
          <strong>{title}</strong>
          {store && <TestBadge passed={test.data?.ok} />}
        </div>
        <p className="soft small breakable">
          {store && `${[store.url, store.namespace, store.accessKey, store.endpoint].filter(Boolean).join(" · ")}. `}
          For references like <code>{example}</code>
        </p>
        <p className="small breakable" role="status">
          {store && test.data && <Sentence text={test.data.message} />}
        </p>
        <ErrorNotice error={test.error} />
      </div>
      <div className="row">
        {" "}
        {store && (
          <Button aria-label={`Test ${title}`} busy={test.isPending} onClick={() => test.mutate(store.id)}>
            Test
          </Button>
        )}
        <Button
          aria-label={`${store ? "Replace" : "Connect"} ${title}`}
          onClick={() =>
            openDialog(<StoreDialog workspaceId={workspaceId} kind={kind} old={store} onSaved={test.reset} />)
          }
        >
          {store ? "Replace" : "Connect"}
        </Button>
        {store && <IconButton icon={Trash2} label={`Disconnect ${title}`} onClick={() => disconnect(store.id)} />}
      </div>
    </li>
  );
}

export function StoresTab({ scope }: ScopeProps<"workspace">) {
  return (
    <Loaded query={useQuery(storesQuery(scope.id))}>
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
