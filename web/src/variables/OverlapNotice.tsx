import { describeFields } from "../diff/describeFields";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { lazyPart } from "../ui/lazy";
import { MASK } from "../ui/MaskedText";
import type { FieldName, Fields } from "./fields";
import type { VariableEdits } from "./useVariableEdits";

const DiffView = lazyPart(() => import("../diff/DiffView"), "DiffView");

function describe(fields: Fields, shown: FieldName[], secretLabel: string) {
  const masked = fields.secret ? { ...fields, value: `${MASK} (${secretLabel})` } : fields;
  return describeFields(Object.fromEntries(shown.map((field) => [field, masked[field]])));
}

/** Asks whose change stays, where someone else has saved a field that the dialog has edited too. */
export function OverlapNotice({ edits }: { edits: VariableEdits }) {
  const { variable, fields, overlap, keepMine, takeTheirs } = edits;
  if (overlap.length === 0) return null;

  const colleague = variable.updatedBy ?? "Someone else";
  return (
    <Notice alert tone="warn" title={`${colleague} changed what you are editing`}>
      <DiffView
        before={describe(variable, overlap, "their secret")}
        after={describe(fields, overlap, "your secret")}
        beforeLabel={colleague}
        afterLabel="You"
      />
      <div className="row">
        <Button small onClick={keepMine}>
          Keep mine
        </Button>
        <Button small onClick={takeTheirs}>
          Take theirs
        </Button>
      </div>
    </Notice>
  );
}
