import { useQuery } from "@tanstack/react-query";
import { Trash2, Vault } from "lucide-react";
import { deleteStore, storesQuery } from "../api/secretStores";
import type { SecretStore } from "../api/types";
import type { ScopeProps } from "../scope/panels";
import { Button, IconButton } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { Badge, Loaded } from "../ui/feedback";
import { Section } from "../ui/Section";
import { storeKinds } from "./kinds";
import { StoreDialog } from "./StoreDialog";

const kinds = Object.keys(storeKinds) as SecretStore["kind"][];

function Connection({
  workspaceId,
  kind,
  store,
}: {
  workspaceId: string;
  kind: SecretStore["kind"];
  store?: SecretStore;
}) {
  const { title, example } = storeKinds[kind];
  const disconnect = (id: string) =>
    confirm(
      `Disconnect ${title}?`,
      "Its credential is deleted, and a send that needs one of its secrets is blocked.",
      "Disconnect",
      () => deleteStore(id),
    );
  return (
    <li className="row list-row">
      <Vault />
      <div className="grow">
        <div className="row">
          <strong>{title}</strong>
          {store && <Badge tone="good">Set up</Badge>}
        </div>
        <p className="soft small breakable">
          {store && `${[store.url, store.namespace, store.accessKey, store.endpoint].filter(Boolean).join(" · ")}. `}
          For references like <code>{example}</code>
        </p>
      </div>
      <Button
        aria-label={`${store ? "Replace" : "Connect"} ${title}`}
        onClick={() => openDialog(<StoreDialog workspaceId={workspaceId} kind={kind} old={store} />)}
      >
        {store ? "Replace" : "Connect"}
      </Button>
      {store && <IconButton icon={Trash2} label={`Disconnect ${title}`} onClick={() => disconnect(store.id)} />}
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
