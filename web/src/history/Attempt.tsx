import "./history.css";

import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Execution } from "../api/types";
import { TestsBadge } from "../assertions/TestResults";
import { HeadlineBadges } from "../preview/WarningNotices";
import { Status } from "../response/Status";
import { formatDuration } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Method } from "../ui/Method";
import { shownMethodOf } from "../websocket/urls";

interface AttemptProps {
  execution: Execution;
  /** Stands before the method and URL. */
  heading?: ReactNode;
  /** A button beside the link. */
  action?: ReactNode;
  /** Further lines, each of the class `attempt-details`. */
  children: ReactNode;
}

/** An execution in a list, as a link to its record. */
export function Attempt({ execution, heading, action, children }: AttemptProps) {
  const { id, request, assertions, outcome, durationMs, warnings } = execution;
  return (
    <li className={action ? "attempt-with-action" : undefined}>
      <Link className="link-row attempt" href={`/executions/${id}`}>
        <span>
          <Status short execution={execution} />
        </span>
        <span className="row">
          {heading}
          <Method method={shownMethodOf(request)} />
          <code className="grow truncate">
            <MaskedText text={request.url.slice(0, 300)} />
          </code>
          <HeadlineBadges warnings={warnings} />
          <TestsBadge results={assertions} />
        </span>
        <span className="soft small attempt-duration">{outcome !== "blocked" && formatDuration(durationMs)}</span>
        {children}
      </Link>
      {action}
    </li>
  );
}
