import { Copy, Eye, EyeOff, LockKeyhole, Pencil, ShieldCheck } from "lucide-react";
import { useState } from "react";
import type { Variable } from "../api/types";
import { revealVariable } from "../api/variables";
import { labelOf } from "../libraries/tags";
import { useMay } from "../team/permissions";
import { IconButton } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { EmptySecret, MASK, MaskedText } from "../ui/MaskedText";
import { attempt, copy } from "../ui/toasts";
import { editVariable } from "./VariableDialog";

/** A secret's cell. Its text is fetched only by Reveal, and is forgotten with the cell. */
export function StoredSecret({ variable }: { variable: Variable }) {
  const [text, setText] = useState<string>();
  const hidden = text === undefined;
  const mayReveal = useMay("owner") && !variable.ref && !variable.empty;
  const mayEdit = useMay("editor");
  const name = labelOf(variable);
  return (
    <div className="row tight stored-secret">
      <div className="row wrap grow">
        {variable.ref && (
          <Badge tone="secret" icon={LockKeyhole}>
            External
          </Badge>
        )}
        {variable.empty ? <EmptySecret /> : <pre>{variable.ref ?? text ?? <MaskedText text={MASK} />}</pre>}
        {variable.hosts.length > 0 && (
          <span className="row soft small bound-hosts" title={variable.hosts.join(", ")}>
            <ShieldCheck />
            <span className="truncate">Only to {variable.hosts.join(", ")}</span>
          </span>
        )}
        {variable.valueSetAt && (
          <span className="soft small breakable">
            Set {variable.valueSetBy && `by ${variable.valueSetBy}`} on {formatTime(variable.valueSetAt)}
          </span>
        )}
      </div>
      {!hidden && <IconButton icon={Copy} label={`Copy ${name}`} onClick={() => copy(text, "Secret")} />}
      {mayReveal && (
        <IconButton
          icon={hidden ? Eye : EyeOff}
          label={`${hidden ? "Reveal" : "Hide"} ${name}`}
          onClick={() => (hidden ? attempt(revealVariable(variable).then(setText)) : setText(undefined))}
        />
      )}
      {mayEdit && <IconButton icon={Pencil} label={`Replace ${name}`} onClick={() => editVariable(variable)} />}
    </div>
  );
}
