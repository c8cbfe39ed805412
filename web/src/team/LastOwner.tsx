import type { Member } from "../api/types";
import { Notice } from "../ui/feedback";
import { CheckField } from "../ui/fields";

/** Another owner who is disabled does not count, since they cannot sign in. */
export function isLastOwner(userId: string, members: Member[]) {
  const owners = members.filter((member) => member.role === "owner");
  const isOwner = owners.some((owner) => owner.userId === userId);
  const hasAnother = owners.some((owner) => owner.userId !== userId && !owner.disabled);
  return isOwner && !hasAnother;
}

interface LastOwnerProps {
  title: string;
  accepted: boolean;
  onChange: (accepted: boolean) => void;
}

/** Asks before a workspace loses its last owner. The dialog around it waits for the tick. */
export function LastOwner({ title, accepted, onChange }: LastOwnerProps) {
  return (
    <Notice alert tone="bad" title={title}>
      <p>
        Without an owner who can sign in, it takes the server's administrator to manage members and tokens, or to reveal
        a secret. Make someone else an owner first.
      </p>
      <CheckField label="Go on without an owner" value={accepted} onChange={onChange} />
    </Notice>
  );
}
