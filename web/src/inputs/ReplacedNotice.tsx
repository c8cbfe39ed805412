import { setTypedInput } from "../request/sending";
import type { OpenRequest } from "../request/useOpenRequest";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { formatList } from "../ui/format";
import type { DeclaredInput } from "./declared";

interface ReplacedNoticeProps {
  open: OpenRequest;
  places: DeclaredInput["place"][];
}

/** Stands above rows or a body whose values are not sent, because others are typed under Inputs. */
export function ReplacedNotice({ open: { request, given }, places }: ReplacedNoticeProps) {
  const replaced = given.changed.filter(({ place }) => places.includes(place));
  if (replaced.length === 0) return null;

  function reset() {
    for (const { label } of replaced) setTypedInput(request.id, label, undefined);
  }

  return (
    <div className="replaced-notice">
      <Notice tone="info">
        <div className="row">
          <p className="grow">
            What you typed under Inputs is sent for {formatList(replaced.map(({ name }) => name))}.
          </p>
          <Button small onClick={reset}>
            Use what is here
          </Button>
        </div>
      </Notice>
    </div>
  );
}
