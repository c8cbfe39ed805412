import { Copy, Eye, EyeOff, Pencil } from "lucide-react";
import { useState } from "react";
import type { Variable } from "../api/types";
import { revealVariable } from "../api/variables";
import { IconButton } from "../ui/Button";
import { MASK, MaskedText } from "../ui/MaskedText";
import { attempt, copy } from "../ui/toasts";
import { editVariable } from "./VariableDialog";

/** A secret's cell. Its text is fetched only by Reveal, and is forgotten with the cell. */
export function StoredSecret({ variable }: { variable: Variable }) {
  const [text, setText] = useState<string>();
  const hidden = text === undefined;
  return (
    <div className="row tight stored-secret">
      <pre className="grow">{text ?? <MaskedText text={MASK} />}</pre>
      {!hidden && <IconButton icon={Copy} label={`Copy ${variable.name}`} onClick={() => copy(text, "Secret")} />}
      <IconButton
        icon={hidden ? Eye : EyeOff}
        label={`${hidden ? "Reveal" : "Hide"} ${variable.name}`}
        onClick={() => (hidden ? attempt(revealVariable(variable).then(setText)) : setText(undefined))}
      />
      <IconButton icon={Pencil} label={`Replace ${variable.name}`} onClick={() => editVariable(variable)} />
    </div>
  );
}
