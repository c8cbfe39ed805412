import "./limits.css";

import { useState, type ReactNode } from "react";
import type { ApprovalRule, Limits, Role } from "../api/types";
import { METHODS } from "../request/methods";
import { ErrorNotice, Loading } from "../ui/feedback";
import { CheckField, optionsOf, Segmented, SelectField } from "../ui/fields";
import { useCatalog, type Catalog, type Entry } from "./catalog";
import { describeLimits } from "./describeLimits";
import { GatewayWarnings } from "./GatewayWarnings";
import { ScopePicker } from "./ScopePicker";
import { TickList } from "./TickList";

/** An editor could edit their way past any limit. */
export const canBeLimited = (role: Role) => role === "viewer" || role === "runner";

const extents = optionsOf({ all: "All", some: "Only some" });
const methodOptions = METHODS.map((method) => ({ value: method, label: method }));
const approvalOptions = optionsOf<ApprovalRule | "never">({
  never: "No call",
  protected: "Writes under a protected environment",
  writes: "Writes: all but GET, HEAD and OPTIONS",
  all: "Every call",
});

const optionOf = ({ thing, holders }: Entry) => ({ value: thing.id, label: [...holders, thing.name].join(" › ") });

interface AllOrSomeProps {
  label: string;
  /** No list limits nothing, and an empty one allows nothing. */
  value: string[] | null | undefined;
  onChange: (value: string[] | undefined) => void;
  children: (value: string[]) => ReactNode;
}

function AllOrSome({ label, value, onChange, children }: AllOrSomeProps) {
  const [setAside, putAside] = useState<string[]>([]);

  function choose(extent: "all" | "some") {
    if (value) putAside(value);
    onChange(extent === "all" ? undefined : (value ?? setAside));
  }

  return (
    <div className="stack tight" role="group" aria-label={label}>
      <div className="row">
        <span className="field-label grow">{label}</span>
        <Segmented label={label} value={value ? "some" : "all"} options={extents} onChange={choose} />
      </div>
      {value && children(value)}
    </div>
  );
}

interface ChoicesProps {
  limits: Limits;
  catalog: Catalog;
  change: (part: Limits) => void;
}

function ReachChoices({ limits, catalog, change }: ChoicesProps) {
  const setScopes = (scopeIds?: string[]) => change({ scopeIds });
  const setEnvironments = (environmentIds?: string[]) => change({ environmentIds });
  return (
    <>
      <AllOrSome label="Requests" value={limits.scopeIds} onChange={setScopes}>
        {(ids) => <ScopePicker catalog={catalog} value={ids} onChange={setScopes} />}
      </AllOrSome>
      <AllOrSome label="Environments" value={limits.environmentIds} onChange={setEnvironments}>
        {(ids) => (
          <TickList
            options={catalog.environments.map(optionOf)}
            value={ids}
            labelOfOther={() => "Deleted environment"}
            onChange={setEnvironments}
          />
        )}
      </AllOrSome>
    </>
  );
}

function SendingChoices({ limits, catalog, change }: ChoicesProps) {
  const setMethods = (methods?: string[]) => change({ methods });
  return (
    <>
      <AllOrSome label="Methods" value={limits.methods} onChange={setMethods}>
        {(methods) => <TickList options={methodOptions} value={methods} labelOfOther={String} onChange={setMethods} />}
      </AllOrSome>
      {(catalog.gateways.length > 0 || limits.gatewayIds) && (
        <div className="stack tight" role="group" aria-label="Gateways">
          <span className="field-label">Gateways</span>
          <TickList
            options={catalog.gateways.map(optionOf)}
            value={limits.gatewayIds ?? []}
            labelOfOther={() => "Deleted gateway"}
            onChange={(gatewayIds) => change({ gatewayIds })}
          />
        </div>
      )}
      <SelectField
        label="A person must approve"
        value={limits.approval ?? "never"}
        options={approvalOptions}
        onChange={(rule) => change({ approval: rule === "never" ? undefined : rule })}
      />
      <GatewayWarnings limits={limits} catalog={catalog} />
    </>
  );
}

interface LimitsFieldsProps {
  workspaceId: string;
  role: Role;
  /** More to say under the box that turns limits on. */
  hint?: string;
  value: Limits | null;
  onChange: (limits: Limits | null) => void;
}

/** The limits of a service token or a member, with a sentence on what they allow. */
export function LimitsFields({ workspaceId, role, hint = "", value: limits, onChange }: LimitsFieldsProps) {
  const { catalog, error } = useCatalog(workspaceId, limits !== null);
  const [setAside, putAside] = useState<Limits>({});
  const change = (part: Limits) => onChange({ ...limits, ...part });

  function turn(isOn: boolean) {
    if (limits) putAside(limits);
    onChange(isOn ? setAside : null);
  }

  return (
    <>
      <CheckField
        label="Set limits"
        hint={`With limits, values can be given only as a request's inputs. ${hint}`}
        value={limits !== null}
        onChange={turn}
      />
      {limits && <ErrorNotice error={error} />}
      {limits && !catalog && !error && <Loading />}
      {limits && catalog && (
        <>
          <ReachChoices limits={limits} catalog={catalog} change={change} />
          {role !== "viewer" && <SendingChoices limits={limits} catalog={catalog} change={change} />}
          <p className="limits-sentence breakable" role="status" aria-label="What these limits allow">
            {describeLimits(role, limits, catalog)}
          </p>
        </>
      )}
    </>
  );
}
