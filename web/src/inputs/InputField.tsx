import { Undo2 } from "lucide-react";
import { useId, useRef } from "react";
import { Button } from "../ui/Button";
import { Sentence } from "../ui/Sentence";
import type { DeclaredInput } from "./declared";
import { InputControl } from "./InputControls";
import { RowDescription } from "./RowNote";
import { typeInWords } from "./schema";

interface InputFieldProps {
  input: DeclaredInput;
  value: string[];
  isChanged: boolean;
  problem?: string;
  /** `undefined` goes back to what is saved. */
  onChange: (value: string[] | undefined) => void;
}

function BodySchema({ schema }: { schema: unknown }) {
  return (
    <details className="small">
      <summary className="soft">Schema</summary>
      <pre className="panel">{JSON.stringify(schema, null, 2)}</pre>
    </details>
  );
}

export function InputField({ input, value, isChanged, problem, onChange }: InputFieldProps) {
  const { place, name, label, description, required, schema, saved } = input;
  const notesId = useId();
  const field = useRef<HTMLDivElement>(null);
  const hasLiteralName = isChanged && value.some((text) => text.includes("{{"));

  function reset() {
    field.current?.querySelector<HTMLElement>(".input, .cm-content")?.focus();
    onChange(undefined);
  }

  return (
    <div ref={field} className="field" role="group" aria-label={label}>
      <div className="row input-heading">
        <code className="quoted truncate">{place === "body" ? "JSON" : name}</code>
        <span className="soft small truncate">{typeInWords(schema)}</span>
        {required && <span className="small required-mark">Required</span>}
        <span className="grow" />
        {isChanged && saved.length > 0 && (
          <Button small variant="ghost" icon={Undo2} aria-label={`Use the saved ${name}`} onClick={reset}>
            Use saved
          </Button>
        )}
      </div>
      <InputControl input={input} value={value} isInvalid={Boolean(problem)} notesId={notesId} onChange={onChange} />
      <div id={notesId} className="small breakable">
        <p className="input-problem" aria-live="polite">
          {problem && <Sentence text={problem} />}
        </p>
        {hasLiteralName && <p>{"A changed value is sent as it is typed, so no {{name}} in it is filled in."}</p>}
        {description && <RowDescription text={description} />}
      </div>
      {place === "body" && schema != null && <BodySchema schema={schema} />}
    </div>
  );
}
