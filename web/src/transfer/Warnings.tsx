import "./transfer.css";

import { Info, Lock, Pencil, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Warning } from "../api/types";
import { Button } from "../ui/Button";
import { Sentence } from "../ui/Sentence";

const FIRST_SHOWN = 20;

/** What was lost comes first. The last group takes the codes that the others do not know. */
const groups = [
  { code: "not_imported", title: "Not carried over", icon: TriangleAlert, tone: "warn" },
  { code: "renamed", title: "Renamed", icon: Pencil, tone: "info" },
  { code: "made_secret", title: "Made secret", icon: Lock, tone: "secret" },
  { code: undefined, title: "Other", icon: Info, tone: "plain" },
];

const groupOf = (warning: Warning) => groups.find(({ code }) => code === warning.code || code === undefined);

function Group({ title, icon: Icon, tone, warnings }: (typeof groups)[number] & { warnings: Warning[] }) {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  return (
    <div className="stack tight">
      <h3 className={`row tone-${tone}`}>
        <Icon /> {title} <span className="tab-count">{warnings.length}</span>
      </h3>
      <ul className="boxed-list" aria-label={title}>
        {warnings.slice(0, limit).map(({ message }, index) => (
          <li key={index}>
            <Sentence text={message} />
          </li>
        ))}
      </ul>
      {warnings.length > limit && (
        <Button small onClick={() => setLimit(limit * 10)}>
          Show more ({warnings.length - limit} left)
        </Button>
      )}
    </div>
  );
}

/** What an import changed or left out, by kind. */
export function Warnings({ warnings }: { warnings: Warning[] }) {
  return (
    <div className="stack warnings" role="region" aria-label="Warnings" tabIndex={0}>
      {groups.map((group) => {
        const own = warnings.filter((each) => groupOf(each) === group);
        return own.length > 0 && <Group key={group.title} {...group} warnings={own} />;
      })}
    </div>
  );
}

export const copyableWarnings = (warnings: Warning[]) =>
  warnings.length > 0 ? { what: "Warnings", text: warnings.map(({ message }) => message).join("\n") } : undefined;
