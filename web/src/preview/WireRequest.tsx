import "./preview.css";

import { useState } from "react";
import type { RequestView } from "../api/types";
import { PaintedText } from "../names/PaintedText";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Method } from "../ui/Method";

const FIRST_CHARACTERS = 4_000;

/** A request in the masked form that the server gives for both a preview and history. */
export function WireRequest({ request: { method, url, headers, body } }: { request: RequestView }) {
  const [limit, setLimit] = useState(FIRST_CHARACTERS);
  const hidden = (body?.length ?? 0) - limit;
  return (
    <div className="wire">
      <pre>
        <Method method={method} /> <PaintedText text={url} />
      </pre>
      {headers.length > 0 && (
        <div>
          {headers.map(({ name, value }, index) => (
            <pre key={index}>
              <span className="soft">
                <PaintedText text={name} />:
              </span>{" "}
              <PaintedText text={value} />
            </pre>
          ))}
        </div>
      )}
      {body && (
        <pre>
          <PaintedText text={body.slice(0, limit)} />
        </pre>
      )}
      {hidden > 0 && (
        <div>
          <Button small onClick={() => setLimit(limit * 10)}>
            Show more ({count(hidden, "character")} left)
          </Button>
        </div>
      )}
    </div>
  );
}
