import { useIsOpenWebSocket } from "../progress/store";
import { changedChoices } from "../request/choices";
import type { OpenRequest } from "../request/useOpenRequest";
import { Notice } from "../ui/feedback";
import { formatList } from "../ui/format";

/** An open WebSocket keeps what it was opened with. This says so once the page's pickers show something else. */
export function KeptChoicesNotice({ request, sending: { started }, choices, environments }: OpenRequest) {
  const isOpen = useIsOpenWebSocket(request.id);
  if (!isOpen || !started) return null;

  const changes = changedChoices(started.choices, choices, environments);
  if (changes.length === 0) return null;

  const kept = formatList(changes.map(({ before }) => before));
  const chosen = formatList(changes.map(({ now }) => now));
  return (
    <Notice alert tone="warn">
      <p className="breakable">
        <strong>This connection still uses {kept}.</strong> Connect again to use {chosen}.
      </p>
    </Notice>
  );
}
