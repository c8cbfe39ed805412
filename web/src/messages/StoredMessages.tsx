import type { Execution } from "../api/types";
import { formatSize } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { MessagesView } from "./MessagesView";

/** How a stream ended, where its status does not say so. */
function endingOf({ outcome, response }: Execution) {
  if (response?.close) {
    const { code, reason } = response.close;
    return `The host closed the connection with code ${code}${reason ? `: ${reason}` : "."}`;
  }
  if (outcome === "completed" && response?.truncated) return `The stream was cut off at ${formatSize(response.size)}.`;
  return undefined;
}

export function StoredMessages({ execution }: { execution: Execution }) {
  const ending = endingOf(execution);
  return (
    <MessagesView
      requestId={execution.requestId}
      executionId={execution.id}
      messages={execution.response?.messages ?? []}
      footer={
        ending && (
          <p className="soft small breakable stream-ending">
            <MaskedText text={ending} />
          </p>
        )
      }
    />
  );
}
