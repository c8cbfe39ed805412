import clsx from "clsx";
import { useState } from "react";
import type { Approval } from "../api/types";
import { Button } from "../ui/Button";
import { Badge, Notice } from "../ui/feedback";
import { count } from "../ui/format";
import { ExactText } from "./ExactText";
import { countHidden, partsOf, type Line } from "./requestParts";

const FIRST_CHARACTERS = 1_000;

function RequestLine({ line, limit }: { line: Line; limit: number }) {
  const hidden = line.text.length - limit;
  return (
    <div className={clsx("asked-line", { chosen: line.isChosen })}>
      <pre>
        <ExactText text={line.text.slice(0, limit)} />
      </pre>
      {hidden > 0 && <Badge tone="warn">and {count(hidden, "more character")}</Badge>}
      {line.isChosen && <Badge tone="info">Caller's input</Badge>}
    </div>
  );
}

/** Nothing in it scrolls by itself, so the way to the buttons leads past all that is shown. */
export function AskedRequest({ approval }: { approval: Approval }) {
  const [limit, setLimit] = useState(FIRST_CHARACTERS);
  const parts = partsOf(approval);
  const hidden = countHidden(parts, limit);

  return (
    <>
      <section className="asked-request" aria-label="Request">
        {parts.map(({ title, lines }) => (
          <div key={title} role="group" aria-label={title}>
            <h2 className="soft small">{title}</h2>
            {lines.map((line, index) => (
              <RequestLine key={index} line={line} limit={limit} />
            ))}
          </div>
        ))}
      </section>
      {hidden > 0 && (
        <Notice tone="warn" title={`Not shown: ${count(hidden, "character")} of this request`}>
          <p>An approval is for all of it.</p>
          <div>
            <Button onClick={() => setLimit(limit * 10)}>Show more</Button>
          </div>
        </Notice>
      )}
    </>
  );
}
