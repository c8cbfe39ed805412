import { useQueries } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { mergeLists } from "../api/mergeLists";
import { gatewaysQuery } from "../api/things";
import type { SecretStore, Thing, Usage } from "../api/types";
import { AffectedReleases } from "../releases/AffectedReleases";
import { storeKinds } from "../stores/kinds";
import { mayMake } from "../team/permissions";
import { Loading, Notice } from "../ui/feedback";
import { count, formatList } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";

const NAMES_SHOWN = 8;

type Selector = Usage["selectedBy"][number];

function contentsOf(usage: Usage) {
  const amounts = [
    { amount: usage.projects, noun: "project" },
    { amount: usage.libraries, noun: "library", plural: "libraries" },
    { amount: usage.environments, noun: "environment" },
    { amount: usage.folders, noun: "folder" },
    { amount: usage.requests, noun: "request" },
    { amount: usage.gateways, noun: "gateway" },
    { amount: usage.variables, noun: "variable" },
    { amount: usage.releases, noun: "release" },
    { amount: usage.secretStores, noun: "secret store" },
    { amount: usage.uploads, noun: "uploaded file" },
    { amount: usage.runs, noun: "run" },
    { amount: usage.outputs, noun: "personal value" },
    { amount: usage.executions, noun: "history record" },
  ];
  return amounts.filter(({ amount }) => amount > 0).map(({ amount, noun, plural }) => count(amount, noun, plural));
}

interface NamesProps<Item> {
  items: Item[];
  /** What follows an item's name. */
  detail?: (item: Item) => ReactNode;
}

function Names<Item extends { id: string; name: string }>({ items, detail }: NamesProps<Item>) {
  return (
    <ul className="bullets">
      {items.slice(0, NAMES_SHOWN).map((item) => (
        <li key={item.id}>
          {item.name}
          {detail?.(item)}
        </li>
      ))}
      {items.length > NAMES_SHOWN && <li>and {items.length - NAMES_SHOWN} more</li>}
    </ul>
  );
}

function Host({ origin }: { origin?: string | null }) {
  if (!origin) return "no host";
  return (
    <code>
      <MaskedText text={origin} />
    </code>
  );
}

function hostChangeOf({ hostChange }: Selector) {
  return (
    <>
      : from <Host origin={hostChange?.from} /> to <Host origin={hostChange?.to} />
    </>
  );
}

/** The requests that select an environment, and where they would go without it. */
function SelectingRequests({ selectedBy, hostsChecked }: Pick<Usage, "selectedBy" | "hostsChecked">) {
  if (selectedBy.length === 0) return null;

  // A request that would reach another host matters more than one that would be blocked, so it is not cut off the list.
  const redirected = selectedBy.filter(({ hostChange }) => hostChange?.to);
  const hostless = selectedBy.filter(({ hostChange }) => hostChange && !hostChange.to);
  const changing = [...redirected, ...hostless];

  return (
    <>
      <Notice tone="warn" title={`Selected by ${count(selectedBy.length, "request")}, which will be left without it`}>
        <Names items={selectedBy} />
        {!hostsChecked && <p>They are too many to check them all, so some may change host without being named here.</p>}
      </Notice>
      {changing.length > 0 && (
        <Notice tone="bad" title={`${count(changing.length, "request")} would change host`}>
          <Names items={changing} detail={hostChangeOf} />
        </Notice>
      )}
    </>
  );
}

/** The server lists gateways among the requests that select an environment, with no mark on them. */
function Selectors({ usage: { selectedBy, hostsChecked } }: { usage: Usage }) {
  const projectIds = [...new Set(selectedBy.map(({ projectId }) => projectId))];
  const known = useQueries({ queries: projectIds.map(gatewaysQuery), combine: mergeLists });
  if (known.pending) return <Loading />;

  const isGateway = (selector: Selector) => known.items.some(({ id }) => id === selector.id);
  const gateways = selectedBy.filter(isGateway);
  const requests = selectedBy.filter((selector) => !isGateway(selector));

  return (
    <>
      <SelectingRequests selectedBy={requests} hostsChecked={hostsChecked} />
      {gateways.length > 0 && (
        <Notice
          tone="bad"
          title={`Selected by ${count(gateways.length, "gateway")}, which will pass nothing on until someone chooses again`}
        >
          <Names items={gateways} />
        </Notice>
      )}
    </>
  );
}

interface DeleteConsequencesProps {
  thing: Thing;
  usage: Usage;
  /** Only a workspace has any. */
  loans: SecretStore[];
}

export function DeleteConsequences({ thing, usage, loans }: DeleteConsequencesProps) {
  const contents = contentsOf(usage);
  const { linkedBy, serviceTokens } = usage;
  const lentStores = loans.map(({ kind }) => storeKinds[kind].title);
  const restorer = mayMake("workspace") ? "an owner" : "only the administrator";

  return (
    <>
      <p>
        {thing.kind === "workspace"
          ? `It goes to the bin, and ${restorer} can restore it from Deleted workspaces in the account menu.`
          : "It goes to the workspace's bin, from which it can be restored."}
        {contents.length > 0 && (
          <>
            {" "}
            It takes <strong>{formatList(contents)}</strong> with it.
          </>
        )}
        {["request", "folder", "gateway"].includes(thing.kind) && " History stays in the project."}
        {thing.kind === "gateway" && " Until then, each call to its base URL is refused."}
      </p>
      {serviceTokens > 0 && (
        <Notice tone="warn" title={`This revokes ${count(serviceTokens, "service token")} for good`}>
          <p>Restoring the workspace does not bring a token back.</p>
        </Notice>
      )}
      {loans.length > 0 && (
        <Notice tone="warn" title={`This ends ${count(loans.length, "loan")} of the server's identity for good`}>
          <p>
            Restoring the workspace does not bring back its access to {formatList(lentStores)}. Only the administrator
            can lend it again.
          </p>
        </Notice>
      )}
      {linkedBy.length > 0 && (
        <Notice tone="warn" title={`Linked by ${count(linkedBy.length, "project")}, which will lose its values`}>
          <Names items={linkedBy} />
        </Notice>
      )}
      <Selectors usage={usage} />
      <AffectedReleases releases={usage.brokenReleases} effect="delete" />
    </>
  );
}
