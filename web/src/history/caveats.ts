import type { Execution, Via } from "../api/types";
import { formatTime } from "../ui/format";
import type { Repeat } from "./repeat";

function savedCaveats(execution: Execution, { request, inputs }: Repeat) {
  const caveats: string[] = [];
  if (Date.parse(request.updatedAt) > Date.parse(execution.startedAt)) {
    const by = request.updatedBy ? ` by ${request.updatedBy}` : "";
    caveats.push(`The request has changed since. It was last saved${by} on ${formatTime(request.updatedAt)}.`);
  }
  if (inputs.unknown.length > 0) caveats.push(`History does not show what was sent for ${inputs.unknown.join(", ")}.`);
  return caveats;
}

/** The ways in which sending an execution again is known to differ from it, a sentence each. */
export function caveatsOf(execution: Execution, repeat: Repeat, via: Via) {
  const caveats = repeat.edits
    ? repeat.leftOut.map((part) => `Left out: ${part.charAt(0).toLowerCase()}${part.slice(1)}.`)
    : savedCaveats(execution, repeat);
  if (execution.via === "me" && via !== "me") {
    caveats.push(`It left from ${execution.actor}'s machine, and now leaves from the server.`);
  }
  return caveats;
}
