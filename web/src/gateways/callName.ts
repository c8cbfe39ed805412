import type { BareCall } from "../api/bareCall";
import type { RequestView } from "../api/types";
import { pathBelow } from "../request/urlParts";
import { MASK } from "../ui/MaskedText";

const LONGEST_NAME = 80;

/** Its method and path, by which the gateway will match calls. It throws if the path is not known. */
export function nameOfCall(call: RequestView, bare: BareCall) {
  const path = pathBelow(bare.request.url, call.url);
  if (path === undefined) {
    throw new Error("This call did not go to where the gateway's URL leads now, so its path is not known.");
  }
  if (path.includes(MASK)) throw new Error("A part of this call's path is masked, so the path is not known.");

  return `${call.method} ${path || "/"}`.slice(0, LONGEST_NAME);
}
