import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Warning } from "../api/types";
import { Badge, Notice } from "../ui/feedback";
import { Sentence } from "../ui/Sentence";
import { EMPTY_SECRET, PLAIN_CREDENTIAL, SCRIPT_MAY_SET, URL_FRAGMENT } from "./warnings";

interface Headline {
  code: string;
  title: string;
  tone: "warn" | "bad";
}

/** The warnings that mean a request may not do what its author expects, gravest first. They get a title. */
const headlines: Headline[] = [
  { code: "release_mismatch", title: "Release mismatch", tone: "bad" },
  { code: URL_FRAGMENT, title: "URL cut at #", tone: "warn" },
  { code: EMPTY_SECRET, title: "Empty secret", tone: "warn" },
  { code: PLAIN_CREDENTIAL, title: "Plain credential", tone: "warn" },
];

export function headlinesOf(warnings: Warning[]) {
  return headlines.filter((headline) => warnings.some((warning) => warning.code === headline.code));
}

export function HeadlineBadges({ warnings }: { warnings: Warning[] }) {
  return headlinesOf(warnings).map(({ code, title, tone }) => (
    <Badge key={code} tone={tone} icon={TriangleAlert}>
      {title}
    </Badge>
  ));
}

function Messages({ warnings }: { warnings: Warning[] }) {
  return warnings.map(({ message }, index) => (
    <p key={index}>
      <Sentence text={message} />
    </p>
  ));
}

interface WarningNoticesProps {
  warnings: Warning[];
  /** What mends the warnings of a code, where the request is at hand. */
  fixes?: Record<string, ReactNode>;
}

/** The warnings of a preview, an execution or a run: a notice for each headline, then one for all the rest. */
export function WarningNotices({ warnings, fixes }: WarningNoticesProps) {
  if (warnings.length === 0) return null;

  const rest = warnings.filter((warning) => !headlines.some((headline) => headline.code === warning.code));
  return (
    <div className="stack tight" role="group" aria-label="Warnings">
      {headlinesOf(warnings).map(({ code, title, tone }) => (
        <Notice key={code} tone={tone} title={title}>
          <Messages warnings={warnings.filter((warning) => warning.code === code)} />
          {fixes?.[code]}
        </Notice>
      ))}
      {rest.length > 0 && (
        <Notice tone={rest.every(({ code }) => code === SCRIPT_MAY_SET) ? "info" : "warn"}>
          <Messages warnings={rest} />
        </Notice>
      )}
    </div>
  );
}
