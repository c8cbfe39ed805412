import equal from "fast-deep-equal";
import { CircleCheck, Copy, Route, Variable } from "lucide-react";
import { use } from "react";
import { useMay } from "../team/permissions";
import type { Action } from "../ui/Menu";
import { copy, toast } from "../ui/toasts";
import { assertionFor, canBeChecked, captureFor, type Picked } from "./checks";
import { TargetContext, type Target } from "./target";

function addCapture({ draft, showTab }: Target, picked: Picked) {
  const { captures } = draft.value;
  const capture = captureFor(
    picked,
    captures.map(({ name }) => name),
  );
  const same = captures.find(({ from, expr = "" }) => from === capture.from && expr === capture.expr);

  if (!same) draft.change({ captures: [...captures, capture] });
  showTab("captures");
  toast(same ? `Already captured as {{${same.name}}}` : `Added to Captures. The next send sets {{${capture.name}}}.`);
}

function addTest({ draft, showTab }: Target, picked: Picked) {
  const { assertions } = draft.value;
  const assertion = assertionFor(picked);
  const isThere = assertions.some((other) => equal({ ...other, expr: other.expr ?? "" }, assertion));

  if (!isThere) draft.change({ assertions: [...assertions, assertion] });
  showTab("tests");
  toast(isThere ? "That test is there already" : "Added to Tests. The next send checks it.");
}

/** Gives what the user may do with a value of the response on screen. */
export function useValueActions() {
  const target = use(TargetContext);
  const mayEdit = useMay("editor");

  return (picked: Picked) => {
    const { from, expr, text } = picked;
    const actions: Action[] = [];

    if (expr !== undefined && from !== "header") {
      actions.push({ label: "Copy path", icon: Route, run: () => copy(expr, "Path") });
    }
    actions.push({ label: "Copy value", icon: Copy, run: () => copy(text, "Value") });

    if (target && mayEdit && canBeChecked(picked)) {
      actions.push({ label: "Capture", icon: Variable, run: () => addCapture(target, picked) });
      actions.push({ label: "Add test", icon: CircleCheck, run: () => addTest(target, picked) });
    }
    return actions;
  };
}
