import "./variables.css";

import { useEffect } from "react";
import { Link } from "wouter";
import { linkToScope } from "../things/kinds";
import { Button } from "../ui/Button";
import { closeDialog, FormDialog, openDialog } from "../ui/dialogs";
import { Notice } from "../ui/feedback";
import { count } from "../ui/format";
import { Sentence } from "../ui/Sentence";
import { unsavedVariables, useShownTable, useUnsavedVariables, type UnsavedVariable } from "./unsaved";

function UnsavedList({ variables }: { variables: UnsavedVariable[] }) {
  return (
    <ul className="stack tight" aria-label="Unsaved variables">
      {variables.map(({ key, name, scopeId, error, discard }) => (
        <li key={key} className="row">
          <p className="grow breakable">
            <Link href={linkToScope(scopeId, "variables")} onClick={closeDialog}>
              {name || "A value without a name"}
            </Link>
            {error && (
              <>
                : <Sentence text={error.message} />
              </>
            )}
          </p>
          <Button small aria-label={`Discard the unsaved ${name || "value"}`} onClick={discard}>
            Discard
          </Button>
        </li>
      ))}
    </ul>
  );
}

const headline = (amount: number) => `${count(amount, "variable")} ${amount === 1 ? "is" : "are"} not saved`;

function askBeforeLeaving(event: BeforeUnloadEvent) {
  if (unsavedVariables().length > 0) event.preventDefault();
}

/** Stands above every page while a row that was left elsewhere is not saved. */
export function UnsavedVariablesBanner() {
  const unsaved = useUnsavedVariables();
  const shownScopeId = useShownTable().scopeId;

  useEffect(() => {
    window.addEventListener("beforeunload", askBeforeLeaving);
    return () => window.removeEventListener("beforeunload", askBeforeLeaving);
  }, []);

  const leftBehind = unsaved.filter(({ scopeId, saving }) => scopeId !== shownScopeId && !saving);
  if (leftBehind.length === 0) return null;

  return (
    <div className="unsaved-variables">
      <Notice alert tone="warn" title={headline(leftBehind.length)}>
        <UnsavedList variables={leftBehind} />
      </Notice>
    </div>
  );
}

function SendAnywayDialog({ onSend }: { onSend: () => void }) {
  const unsaved = useUnsavedVariables();
  return (
    <FormDialog title="Send with what is saved?" submitLabel="Send anyway" onSubmit={onSend}>
      <p>{headline(unsaved.length)}. A send uses only the saved values.</p>
      <UnsavedList variables={unsaved} />
    </FormDialog>
  );
}

/** Calls `send` at once if every variable is saved, and otherwise when the person agrees. */
export function askIfVariablesAreUnsaved(send: () => void) {
  if (unsavedVariables().length === 0) send();
  else openDialog(<SendAnywayDialog onSend={send} />);
}
