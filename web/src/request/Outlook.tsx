import { CircleAlert, CircleCheck, ShieldAlert, Timer, TriangleAlert, UserCheck } from "lucide-react";
import type { Preview, Warning } from "../api/types";
import { ENVIRONMENT_NOT_ALLOWED } from "../limits/OutsideLimitsNotice";
import { PaintedText } from "../names/PaintedText";
import { HeadlineBadges, headlinesOf } from "../preview/WarningNotices";
import { Badge } from "../ui/feedback";
import { count } from "../ui/format";
import { countProblems, needsApproval, type OwnApproval } from "./approval";
import { updateSending } from "./sending";
import type { OpenRequest } from "./useOpenRequest";

/** "Ready" stands only where nothing blocks the send and no warning casts doubt on it. */
function Verdict({ preview, warnings, doubts }: { preview: Preview; warnings: Warning[]; doubts: string[] }) {
  const headlines = headlinesOf(warnings);
  if (preview.ready && headlines.length === 0 && doubts.length === 0) {
    return (
      <Badge tone="good" icon={CircleCheck}>
        Ready
      </Badge>
    );
  }

  const problems = countProblems(preview);
  return (
    <>
      {problems > 0 && (
        <Badge tone="bad" icon={CircleAlert}>
          {count(problems, "problem")}
        </Badge>
      )}
      {doubts.map((doubt) => (
        <Badge key={doubt} tone="bad" icon={TriangleAlert}>
          {doubt}
        </Badge>
      ))}
      <HeadlineBadges warnings={warnings} />
    </>
  );
}

/** What the page knows to be amiss, beside the server's warnings. */
function doubtsOf({ draft, deletedChoices, given }: OpenRequest) {
  const doubts = new Set<string>(deletedChoices.map(({ title }) => title));
  if (draft.conflict) doubts.add("Conflict");
  if (draft.toTypeAgain.length > 0) doubts.add("Credential missing");
  if (given.bodyProblem) doubts.add("Invalid body");
  return [...doubts];
}

function approvalWords({ status, isForShown }: OwnApproval) {
  if (isForShown && status === "approved") return "Approved";
  if (isForShown && status === "pending") return "Waiting for approval";
  return "Needs approval";
}

/** One line on what Send would do now. It opens the whole preview. */
export function Outlook(open: OpenRequest) {
  const { request, preview, isPreviewAwaited, sending, protectedNames, given, approval, slotsOutsideLimits } = open;
  const { error } = preview;
  // The verdict and the URL under another environment say nothing about this one.
  const data = error || isPreviewAwaited ? undefined : preview.data;
  return (
    <button
      type="button"
      className="row grow outlook"
      title="Show the preview"
      aria-busy={isPreviewAwaited}
      onClick={() => updateSending(request.id, { resultTab: "preview" })}
    >
      {error && (
        <Badge tone="bad" icon={CircleAlert}>
          {slotsOutsideLimits.length > 0 ? ENVIRONMENT_NOT_ALLOWED : "No preview"}
        </Badge>
      )}
      {data && !request.url && <Badge>No URL yet</Badge>}
      {data && request.url && <Verdict preview={data} warnings={open.warnings} doubts={doubtsOf(open)} />}
      {needsApproval(data) && (
        <Badge tone={approval.letsShownPass ? "good" : "info"} icon={UserCheck}>
          {approvalWords(approval)}
        </Badge>
      )}
      {protectedNames.length > 0 && (
        <Badge tone="warn" icon={ShieldAlert}>
          Protected
        </Badge>
      )}
      {given.changed.length > 0 && <Badge tone="info">{count(given.changed.length, "input")}</Badge>}
      {sending.overrides.length > 0 && (
        <Badge tone="info" icon={Timer}>
          {count(sending.overrides.length, "override")}
        </Badge>
      )}
      {data && request.url && (
        <code className="soft truncate">
          <PaintedText text={data.request.url.slice(0, 400)} />
        </code>
      )}
    </button>
  );
}
