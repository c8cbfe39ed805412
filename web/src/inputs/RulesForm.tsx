import { Popover } from "radix-ui";
import { useState, type FormEvent } from "react";
import { parseExactly } from "../api/exactJson";
import type { Declaration } from "../api/types";
import { Editor } from "../editor/Editor";
import { Button } from "../ui/Button";
import { CheckField, Field, TextAreaField } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { isRequired, type DeclaredInput, type RowPlace } from "./declared";
import { jsonSetup } from "./InputControls";

export interface Declared extends Declaration {
  description?: string;
  /** A part of a multipart body has none. */
  encode?: boolean;
}

export interface InputRulesProps {
  /** For screen readers: "Header 2 details", or "Body input". */
  label: string;
  place: DeclaredInput["place"];
  declared: Declared;
  onChange: (part: Declared) => void;
}

const SCHEMA_EXAMPLE = '{"type": "integer"}';

function parseSchema(text: string): { schema?: unknown; problem?: string } {
  if (text.trim() === "") return {};
  try {
    const schema = parseExactly(text);
    const isSchema = text.trim().startsWith("{") || typeof schema === "boolean";
    return isSchema ? { schema } : { problem: `A schema is an object, such as ${SCHEMA_EXAMPLE}.` };
  } catch {
    return { problem: "The schema is not valid JSON." };
  }
}

interface RowFieldsProps {
  place: RowPlace;
  row: Declared;
  change: (part: Declared) => void;
}

function RowFields({ place, row, change }: RowFieldsProps) {
  return (
    <>
      <TextAreaField
        label="Description"
        rows={3}
        placeholder="Markdown"
        value={row.description ?? ""}
        onChange={(description) => change({ description })}
      />
      {place !== "headers" && row.encode !== undefined && (
        <CheckField
          label="Encode"
          hint="Percent-encodes the row. Without it, the row is sent as typed."
          value={row.encode}
          onChange={(encode) => change({ encode })}
        />
      )}
      <CheckField
        label="Input"
        hint="Whoever may send the request may set this."
        value={Boolean(row.input)}
        onChange={(input) => change({ input: input || undefined })}
      />
    </>
  );
}

export function RulesForm({ place, declared, onChange }: InputRulesProps) {
  // Only what is touched is applied, so that a colleague's change to the rest stays.
  const [touched, setTouched] = useState<Declared>({});
  const [typedSchema, setTypedSchema] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const readOnly = useReadOnly();
  const shown = { ...declared, ...touched };
  const schemaText = typedSchema ?? (declared.schema == null ? "" : JSON.stringify(declared.schema, null, 2));

  function apply(event: FormEvent) {
    event.preventDefault();
    if (typedSchema === undefined) return onChange(touched);

    const parsed = parseSchema(typedSchema);
    if (parsed.problem) setProblem(parsed.problem);
    else onChange({ ...touched, schema: parsed.schema });
  }

  return (
    <form className="stack padded" onSubmit={apply}>
      {place !== "body" && (
        <RowFields place={place} row={shown} change={(part) => setTouched({ ...touched, ...part })} />
      )}
      {shown.input && (
        <CheckField
          label="Required"
          hint={place === "path" ? "A path input always is." : "Nothing is sent unless it has a value, saved or given."}
          disabled={readOnly || place === "path"}
          value={isRequired(place, shown)}
          onChange={(required) => setTouched({ ...touched, required: required || undefined })}
        />
      )}
      {shown.input && (
        <Field label="JSON Schema" hint="A given value must fit it. Without one, any value does.">
          <Editor
            className="block boxed-json"
            label="JSON Schema"
            placeholder={SCHEMA_EXAMPLE}
            extension={jsonSetup}
            value={schemaText}
            onChange={setTypedSchema}
          />
        </Field>
      )}
      {problem && (
        <p className="small input-problem" role="alert">
          {problem}
        </p>
      )}
      <footer className="row">
        <span className="grow" />
        <Popover.Close asChild>
          <Button>{readOnly ? "Close" : "Cancel"}</Button>
        </Popover.Close>
        {!readOnly && (
          <Button type="submit" variant="primary">
            Apply
          </Button>
        )}
      </footer>
    </form>
  );
}
