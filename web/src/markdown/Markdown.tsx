import "./markdown.css";

import { lazy, Suspense, useState, type ComponentType } from "react";
import { Button } from "../ui/Button";
import { PlainText } from "./PlainText";

/** The text stays readable if the renderer cannot be fetched. */
const Rendered = lazy<ComponentType<{ text: string }>>(() =>
  import("./Rendered").catch(() => ({ default: PlainText })),
);

/** How many characters are shown at first. Each "Show more" doubles that. */
const FIRST_PART = 30_000;

/** Shows anyone's Markdown safely: it runs nothing and fetches nothing. Put it where a block may stand, not in a `<p>`. */
export function Markdown({ text }: { text: string }) {
  const [limit, setLimit] = useState(FIRST_PART);
  const shown = text.slice(0, limit);
  if (text.trim() === "") return null;

  return (
    <div className="markdown">
      <Suspense fallback={<PlainText text={shown} />}>
        <Rendered text={shown} />
      </Suspense>
      {text.length > limit && (
        <Button small onClick={() => setLimit(limit * 2)}>
          Show more of this text
        </Button>
      )}
    </div>
  );
}
