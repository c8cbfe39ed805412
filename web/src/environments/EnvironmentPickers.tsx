import "./environments.css";

import clsx from "clsx";
import { ChevronDown, Settings2, UserRound } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import type { EnvironmentIds } from "../api/types";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { Menu, MenuActions, MenuChoice, MenuSeparator } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { slotOwners, slots, type Slot } from "./current";
import type { Environments } from "./useEnvironments";

const NONE = "none";
const OFF = "off";
const DELETED = "deleted";
const titles = { workspaceEnvironmentId: "Workspace", projectEnvironmentId: "Project" };

interface PickersProps {
  environments: Environments;
  /** A request's own selection. Without it only the switch for the whole project is offered. */
  request?: { selected: EnvironmentIds; select?: (part: Partial<EnvironmentIds>) => void };
}

function Picker({ slot, environments, request }: PickersProps & { slot: Slot }) {
  const switched = environments.switched[slot];
  const isDeleted = environments.deletedSwitches.includes(slot);
  const isSwitched = switched !== undefined || isDeleted;
  const inUse =
    isSwitched || request ? environments.nameOf(environments.inUse(request?.selected)[slot]) : "Per request";
  const isOutsideLimits = request && environments.slotsOutsideLimits(request.selected).includes(slot);
  const nameUnlessDeleted = isOutsideLimits ? "Not allowed" : inUse;
  const name = isDeleted ? "Deleted" : nameUnlessDeleted;
  const switchedTo = isDeleted ? DELETED : (switched ?? NONE);
  const options = [
    ...environments.lists[slot].map((each) => ({
      value: each.id,
      label: each.protected ? `${each.name} (protected)` : each.name,
    })),
    { value: NONE, label: "No environment" },
  ];
  const idOf = (value: string) => (value === NONE ? null : value);
  const manage = () => navigate(linkTo({ kind: slotOwners[slot], id: environments.ownerIds[slot] }, "environments"));
  const label = `${titles[slot]} environment: ${name}${isSwitched ? ", switched for you" : ""}`;

  return (
    <Menu
      trigger={
        <Button small className={clsx("environment-picker", { switched: isSwitched })} aria-label={label} title={label}>
          <span className="soft">{titles[slot]} env</span>
          <span className="truncate">{name}</span>
          {isSwitched && <UserRound />}
          <ChevronDown />
        </Button>
      }
    >
      <MenuChoice
        label="Switch the whole project, for me only"
        value={isSwitched ? switchedTo : OFF}
        options={[{ value: OFF, label: "Off: each request uses its own" }, ...options]}
        onChange={(value) => environments.switchTo(slot, value === OFF ? undefined : idOf(value))}
      />
      <MenuSeparator />
      {request?.select && (
        <>
          <MenuChoice
            label={
              switched !== undefined ? "Saved with this request (unused while switched)" : "Saved with this request"
            }
            value={request.selected[slot] ?? NONE}
            options={options}
            onChange={(value) => request.select?.({ [slot]: idOf(value) })}
          />
          <MenuSeparator />
        </>
      )}
      <MenuActions
        groups={[[{ label: useReadOnly() ? "See environments" : "Manage environments", icon: Settings2, run: manage }]]}
      />
    </Menu>
  );
}

export function EnvironmentPickers(props: PickersProps) {
  return (
    <div className="row environment-pickers">
      {slots.map((slot) => (
        <Picker key={slot} slot={slot} {...props} />
      ))}
    </div>
  );
}
