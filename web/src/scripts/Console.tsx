import "./scripts.css";

import { CircleAlert, TriangleAlert } from "lucide-react";
import type { Execution } from "../api/types";
import type { ExecutionProps } from "../response/tabs";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { count, cutAt } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import { Sentence } from "../ui/Sentence";

const LONGEST_QUOTED = 400;

export function Console({ execution }: ExecutionProps) {
  return (
    <ol className="console" aria-label="Console">
      {execution.console.map(({ level, text }, index) => (
        <li key={index} data-level={level}>
          <span className="row small">
            {level === "warn" && <TriangleAlert />}
            {level === "error" && <CircleAlert />}
            {level}
          </span>
          <pre>
            <MaskedText text={text} />
          </pre>
        </li>
      ))}
    </ol>
  );
}

/** Quotes the console's first warning beside the response, since a script that warns may still end in a 200. */
export function ConsoleWarning({ execution, onOpen }: { execution: Execution; onOpen: () => void }) {
  const warnings = execution.console.filter(({ level }) => level === "warn");
  const [first] = warnings;
  if (!first) return null;

  return (
    <Notice tone="warn" title={`${count(warnings.length, "warning")} in the console`}>
      <p>
        <Sentence text={cutAt(first.text, LONGEST_QUOTED)} />
      </p>
      <div className="row">
        <Button small onClick={onOpen}>
          Open the console
        </Button>
      </div>
    </Notice>
  );
}
