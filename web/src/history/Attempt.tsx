import "./history.css";

import { createContext, use, type ReactNode } from "react";
import { Link } from "wouter";
import type { Execution } from "../api/types";
import { TestsBadge } from "../assertions/TestResults";
import { HeadlineBadges } from "../preview/WarningNotices";
import { Status } from "../response/Status";
import { Checkbox } from "../ui/fields";
import { formatDuration, formatTime } from "../ui/format";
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

interface Choice {
  chosen: Execution[];
  toggle: (execution: Execution) => void;
}

/** While this is set, each attempt below it has a tick box. */
export const Choosing = createContext<Choice | undefined>(undefined);

function ChoiceBox({ execution }: { execution: Execution }) {
  const choice = use(Choosing);
  if (!choice) return null;

  const { id, requestName, startedAt } = execution;
  return (
    <label className="attempt-choice">
      <Checkbox
        label={`Compare ${requestName} of ${formatTime(startedAt)}`}
        disabled={false}
        value={choice.chosen.some((each) => each.id === id)}
        onChange={() => choice.toggle(execution)}
      />
    </label>
  );
}

const LONGEST_URL = 300;

/** Two long URLs may differ at either end. */
function shortened(url: string) {
  return url.length > LONGEST_URL ? `${url.slice(0, LONGEST_URL / 2)}…${url.slice(-LONGEST_URL / 2)}` : url;
}

/** An execution in a list, as a link to its record. */
export function Attempt({ execution, heading, action, children }: AttemptProps) {
  const { id, request, assertions, outcome, durationMs, warnings } = execution;
  return (
    <li className="attempt-item">
      <ChoiceBox execution={execution} />
      <Link className="link-row attempt" href={`/executions/${id}`}>
        <span>
          <Status short execution={execution} />
        </span>
        <span className="attempt-summary">
          {heading}
          <span>
            <Method method={shownMethodOf(request)} />{" "}
            <code>
              <MaskedText text={shortened(request.url)} />
            </code>
          </span>
          <HeadlineBadges warnings={warnings} />
          <TestsBadge results={assertions} />
        </span>
        <span className="soft small attempt-duration">{outcome !== "blocked" && formatDuration(durationMs)}</span>
        {children}
      </Link>
      {action && <div className="attempt-action">{action}</div>}
    </li>
  );
}
