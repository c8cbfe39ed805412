import type { Preview } from "../api/types";
import { NameFixes } from "../names/NameFixes";
import { Notice } from "../ui/feedback";
import { formatList } from "../ui/format";
import { Sentence } from "../ui/Sentence";

/** Why a request would be blocked, with the fixes. */
export function Problems({ preview: { unresolved, errors } }: { preview: Pick<Preview, "unresolved" | "errors"> }) {
  return (
    unresolved.length + errors.length > 0 && (
      <div className="stack tight" role="group" aria-label="Problems">
        {errors.map(({ message }, index) => (
          <Notice key={index} tone="bad">
            <p>
              <Sentence text={message} />
            </p>
          </Notice>
        ))}
        {unresolved.map(({ name, usedIn, hint }) => (
          <Notice
            key={name}
            tone="bad"
            title={
              <>
                <code>{`{{${name}}}`}</code> in the{" "}
                {formatList(usedIn.map((place) => (place === "url" ? "URL" : place)))} has no value
              </>
            }
          >
            <p>
              <Sentence text={hint} />
            </p>
            <NameFixes name={name} />
          </Notice>
        ))}
      </div>
    )
  );
}
