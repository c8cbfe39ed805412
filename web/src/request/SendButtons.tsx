import "../progress/progress.css";

import { Plug, SendHorizontal, Unplug, UserCheck, X } from "lucide-react";
import type { KeyboardEvent, MouseEvent } from "react";
import { useProgressStore } from "../progress/store";
import { Button } from "../ui/Button";
import { passingFocusTo } from "../ui/focus";
import { MOD, useEscape } from "../ui/shortcuts";
import { needsApproval } from "./approval";
import { cancelSend } from "./send";
import type { OpenRequest } from "./useOpenRequest";

/** The second click of a double click, or an Enter that is held, would send again or undo the first. */
function onSinglePress(run: () => void) {
  return {
    onClick: (event: MouseEvent) => event.detail <= 1 && run(),
    onKeyDown: (event: KeyboardEvent) => event.key === "Enter" && event.repeat && event.preventDefault(),
  };
}

const passFocusToSend = passingFocusTo((row) => row.querySelector<HTMLElement>(".send"));

export function SendButtons({ request, sending, preview, isPreviewAwaited, isWebSocket, approval, send }: OpenRequest) {
  const isBusy = sending.busy || sending.awaited !== undefined;
  const isCancelled = useProgressStore((all) => all[request.id]?.isCancelled);
  // The URL may have been edited since the send began.
  const isSendingWebSocket = useProgressStore((all) => all[request.id]?.isWebSocket);
  const connects = isBusy ? (isSendingWebSocket ?? isWebSocket) : isWebSocket;
  const isDimmed = isPreviewAwaited && preview.data !== undefined;

  const cancel = () => cancelSend(request.id);
  useEscape(() => isBusy && cancel());

  // Cancel has a place of its own, so that a click that comes a moment too late does not send again.
  const cancelButton = isBusy && !connects && (
    <Button
      ref={passFocusToSend}
      className="cancel-send"
      icon={X}
      busy={isCancelled}
      title="Cancel (Esc)"
      onClick={cancel}
    >
      Cancel
    </Button>
  );

  const asks = needsApproval(preview.data) && !approval.letsShownPass;
  const usualLabel = connects ? "Connect" : "Send";
  const usualIcon = connects ? Plug : SendHorizontal;
  const label = asks ? "Ask for approval" : usualLabel;
  return (
    <>
      {cancelButton}
      {isBusy && connects ? (
        <Button className="send" icon={Unplug} busy={isCancelled} title="Disconnect (Esc)" {...onSinglePress(cancel)}>
          Disconnect
        </Button>
      ) : (
        <Button
          variant="primary"
          className="send"
          icon={asks ? UserCheck : usualIcon}
          busy={isBusy}
          aria-disabled={isDimmed}
          title={`${label} (${MOD}+Enter)`}
          {...onSinglePress(send)}
        >
          {label}
        </Button>
      )}
    </>
  );
}
