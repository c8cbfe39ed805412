import "./assertions.css";

import { CircleCheck, CircleX } from "lucide-react";
import type { TestResult } from "../api/types";
import { Badge } from "../ui/feedback";
import { count } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";

export function TestResults({ results }: { results: TestResult[] }) {
  return (
    <ul className="boxed-list" aria-label="Test results">
      {results.map(({ name, passed, message }, index) => (
        <li key={index} className={`test-result tone-${passed ? "good" : "bad"}`}>
          {passed ? <CircleCheck role="img" aria-label="Passed" /> : <CircleX role="img" aria-label="Failed" />}
          <div className="grow breakable">
            <MaskedText text={name} />
            {message && (
              <pre className="soft">
                <MaskedText text={message} />
              </pre>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

export function TestsBadge({ results }: { results: TestResult[] }) {
  const failed = results.filter(({ passed }) => !passed).length;
  if (results.length === 0) return null;
  return failed > 0 ? (
    <Badge tone="bad">
      {failed} of {count(results.length, "test")} failed
    </Badge>
  ) : (
    <Badge tone="good">{count(results.length, "test")} passed</Badge>
  );
}
