import "./preview.css";

import { useState } from "react";
import type { RequestView } from "../api/types";
import { PaintedText } from "../names/PaintedText";
import { Button } from "../ui/Button";
import { count } from "../ui/format";
import { Method } from "../ui/Method";
import { shownMethodOf } from "../websocket/urls";

const FIRST_CHARACTERS = 4_000;

/** A request in the masked form that the server gives for both a preview and history. */
export function WireRequest({ request }: { request: RequestView }) {
  const { url, headers, body, messages = [] } = request;
  const [limit, setLimit] = useState(FIRST_CHARACTERS);
  const texts = [body ?? "", ...messages];
  const hidden = texts.reduce((sum, text) => sum + Math.max(0, text.length - limit), 0);
  return (
    <div className="wire">
      <pre>
        <Method method={shownMethodOf(request)} /> <PaintedText text={url} />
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
      {messages.map((text, index) => (
        <div key={index}>
          <p className="soft small">Message {index + 1}</p>
          <pre>
            <PaintedText text={text.slice(0, limit)} />
          </pre>
        </div>
      ))}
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
