import type { EnvironmentIds } from "../api/types";
import { Notice } from "../ui/feedback";
import { formatList } from "../ui/format";
import { EnvironmentFields } from "./EnvironmentFields";
import { protectedAmong } from "./protected";
import { slots } from "./slots";
import type { Environments } from "./useEnvironments";

interface SavedEnvironmentsProps {
  environments: Environments;
  value: EnvironmentIds;
  onChange: (value: EnvironmentIds) => void;
}

/** The environments that a new request is saved with. Unlike a switch, they hold for the whole team. */
export function SavedEnvironments(props: SavedEnvironmentsProps) {
  const { environments, value } = props;
  const levels = slots.filter((slot) => environments.lists[slot].length > 0);
  const protectedNames = protectedAmong(environments, value);
  if (levels.length === 0) return null;

  return (
    <>
      <EnvironmentFields {...props} levels={levels} />
      {protectedNames.length > 0 ? (
        <Notice tone="warn">
          The request will open under {formatList(protectedNames)} for your whole team. That is protected.
        </Notice>
      ) : (
        <p className="soft small">This choice is saved with the request, for your whole team.</p>
      )}
    </>
  );
}
