import "./scripts.css";

import type { ExecutionProps } from "../response/tabs";
import { MaskedText } from "../ui/MaskedText";

export function Console({ execution }: ExecutionProps) {
  return (
    <ol className="console" aria-label="Console">
      {execution.console.map(({ level, text }, index) => (
        <li key={index} data-level={level}>
          <span className="small">{level}</span>
          <pre>
            <MaskedText text={text} />
          </pre>
        </li>
      ))}
    </ol>
  );
}
