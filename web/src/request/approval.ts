/** The side of an approval of the one who asks for it. */

import { useQuery } from "@tanstack/react-query";
import { ownApprovalQuery } from "../api/ownApproval";
import type { Preview, RequestFields, Warning } from "../api/types";
import type { AskedApproval } from "./sending";

export const isApprovalRequired = ({ code }: Warning) => code === "approval_required";

export const needsApproval = (preview: Preview | undefined) => Boolean(preview?.errors.some(isApprovalRequired));

/** What blocks a send, other than the approval that a press of Send asks for. */
export function countProblems({ unresolved, errors }: Preview) {
  return unresolved.length + errors.filter((error) => !isApprovalRequired(error)).length;
}

/** An error that is sure to block the send. A pre-request script may mend any, and a login may give a missing name. */
export function sureBlockerOf({ errors }: Preview, scripted: object[]) {
  const hasPreScript = scripted.some((each) => (each as RequestFields).scripts?.pre?.trim());
  return hasPreScript ? undefined : errors.find((error) => !isApprovalRequired(error));
}

export function useOwnApproval(asked: AskedApproval | undefined, preview: Preview | undefined) {
  const { data, error } = useQuery({ ...ownApprovalQuery(asked?.approvalId ?? ""), enabled: asked !== undefined });
  const isForShown = asked !== undefined && asked.fingerprint === preview?.fingerprint;
  return {
    status: data?.status,
    decidedBy: data?.decidedBy,
    expiresAt: data?.expiresAt,
    error,
    /** It is for the very call that the preview shows. */
    isForShown,
    letsShownPass: isForShown && data?.status === "approved",
  };
}

export type OwnApproval = ReturnType<typeof useOwnApproval>;
