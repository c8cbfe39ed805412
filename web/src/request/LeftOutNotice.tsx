import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { bodyKinds } from "./bodies";
import { letOtherBodiesGo, useTypesLeftOut } from "./otherBodies";

/** Says that something was typed under another body type than the chosen one. */
export function LeftOutNotice({ requestId }: { requestId: string }) {
  const types = useTypesLeftOut((all) => all[requestId]) ?? [];
  if (types.length === 0) return null;

  const titles = types.map((type) => bodyKinds[type].title).join(" and ");
  return (
    <div className="padded">
      <Notice tone="plain">
        <div className="row">
          <p className="grow">What you typed under {titles} is not sent or saved, and is kept only until a reload.</p>
          <Button small onClick={() => letOtherBodiesGo(requestId)}>
            Dismiss
          </Button>
        </div>
      </Notice>
    </div>
  );
}
