import "./environments.css";

import clsx from "clsx";
import { ChevronDown, Layers, Pin, Settings2, ShieldAlert, Undo2, UserRound } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import type { EnvironmentIds } from "../api/types";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { Menu, MenuActions, MenuChoice, MenuSeparator, type Action } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { optionOf } from "./EnvironmentFields";
import { protectedAmong } from "./protected";
import { slotLabels, slots, type Slot } from "./slots";
import { describeEnvironments, type Environments } from "./useEnvironments";

const NONE = "none";
const STRONGEST_FIRST = slots.toReversed();

interface ControlProps {
  environments: Environments;
  /** On a request's page: what it selects, and how an editor changes that. */
  request?: { selected: EnvironmentIds; select?: (part: Partial<EnvironmentIds>) => void };
}

const isSwitched = ({ switched, deletedSwitches }: Environments) =>
  Object.keys(switched).length + deletedSwitches.length > 0;

/** Why a level has no environment, although one was chosen for it. */
function troubleIn(slot: Slot, { environments, request }: ControlProps) {
  if (environments.deletedSwitches.includes(slot)) return "Deleted";
  if (request && environments.slotsOutsideLimits(request.selected).includes(slot)) return "Not allowed";
  return undefined;
}

function summaryOf(props: ControlProps, inUse: Partial<EnvironmentIds>) {
  const { environments } = props;
  const names = STRONGEST_FIRST.flatMap(
    (slot) => troubleIn(slot, props) ?? (inUse[slot] ? environments.nameOf(inUse[slot]) : []),
  );
  if (names.length > 0) return names.join(" · ");
  return props.request || isSwitched(environments) ? "No environment" : "Per request";
}

/** A level with nothing to choose is left out. */
function levelsOf(props: ControlProps) {
  return STRONGEST_FIRST.filter((slot) => props.environments.lists[slot].length > 0 || troubleIn(slot, props));
}

function Level({ slot, inUse, ...props }: ControlProps & { slot: Slot; inUse: Partial<EnvironmentIds> }) {
  const { environments } = props;
  const chosen = inUse[slot] === null ? NONE : inUse[slot];
  return (
    <>
      <MenuChoice
        label={slotLabels[slot]}
        value={troubleIn(slot, props) ?? chosen ?? ""}
        options={[...environments.lists[slot].map(optionOf), { value: NONE, label: "None" }]}
        onChange={(value) => environments.switchTo(slot, value === NONE ? null : value)}
      />
      <MenuSeparator />
    </>
  );
}

function switchActions({ environments, request }: ControlProps) {
  if (!isSwitched(environments)) return [];

  const actions: Action[] = [
    {
      label: request ? "Use the request's own" : "Use each request's own",
      detail: request && describeEnvironments(environments, request.selected),
      icon: Undo2,
      run: environments.endSwitch,
    },
  ];

  const select = request?.select;
  if (select && environments.deletedSwitches.length === 0) {
    actions.push({
      label: "Use for this request only",
      detail: "For everyone, once you save it",
      icon: Pin,
      run() {
        select(environments.switched);
        environments.endSwitch();
      },
    });
  }
  return actions;
}

/** Names the environments in use. A choice in it switches the whole project, for the user alone. */
export function EnvironmentControl(props: ControlProps) {
  const { environments, request } = props;
  const inUse = request ? environments.inUse(request.selected) : environments.switched;
  const levels = levelsOf(props);
  const switched = isSwitched(environments);
  const isProtected = protectedAmong(environments, inUse).length > 0;

  const summary = summaryOf(props, inUse);
  const label = `Environment: ${summary}${switched ? ", switched for you" : ""}`;
  const manage: Action = {
    label: useReadOnly() ? "See environments" : "Manage environments",
    icon: Settings2,
    run: () => navigate(linkTo({ kind: "project", id: environments.ownerIds.projectEnvironmentId }, "environments")),
  };

  return (
    <Menu
      trigger={
        <Button
          className={clsx("environment-control", { switched, protected: isProtected })}
          icon={isProtected ? ShieldAlert : Layers}
          aria-label={label}
          title={label}
        >
          <span className="grow truncate">{summary}</span>
          {switched && <UserRound />}
          <ChevronDown />
        </Button>
      }
    >
      {levels.map((slot) => (
        <Level key={slot} slot={slot} inUse={inUse} {...props} />
      ))}
      <p className="menu-note">
        {levels.length > 0 ? "A choice holds in the whole project, for you alone." : "There are no environments yet."}
      </p>
      <MenuActions groups={[[...switchActions(props), manage]]} />
    </Menu>
  );
}
