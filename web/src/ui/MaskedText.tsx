import { TriangleAlert } from "lucide-react";
import { Fragment } from "react";
import { Badge } from "./feedback";
import { cutAt } from "./format";

export const MASK = "********";
export const MASK_TITLE = "Masked: a secret stands here";

/** Text from the server, with each mask set apart from real asterisks around it. */
export function MaskedText({ text }: { text: string }) {
  return text.split(MASK).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && (
        <span className="mask" title={MASK_TITLE}>
          {MASK}
        </span>
      )}
      {part}
    </Fragment>
  ));
}

/** Stands in place of the mask of a secret that has no text, which would otherwise look filled in. */
export function EmptySecret() {
  return (
    <Badge tone="warn" icon={TriangleAlert}>
      Empty secret
    </Badge>
  );
}

const LONGEST_SHOWN = 400;

/** A variable's value where there is room for a few lines. */
export function Value({ text }: { text: string }) {
  if (text === "") return <em className="soft">empty</em>;
  return (
    <code className="breakable">
      <MaskedText text={cutAt(text, LONGEST_SHOWN)} />
    </code>
  );
}
