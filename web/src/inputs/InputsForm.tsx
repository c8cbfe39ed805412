import "./inputs.css";

import type { Warning } from "../api/types";
import { ReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import type { DeclaredInput } from "./declared";
import { withoutEmpty, type Given, type TypedInputs } from "./given";
import { InputField } from "./InputField";

const sections = [
  { place: "path", title: "Path" },
  { place: "query", title: "Query" },
  { place: "headers", title: "Headers" },
  { place: "form", title: "Form" },
  { place: "body", title: "Body" },
];

interface InputsFormProps {
  declared: DeclaredInput[];
  typed: TypedInputs;
  given: Given;
  /** Those of the preview. */
  errors: Warning[];
  /** `undefined` goes back to what is saved. */
  onChange: (label: string, texts: string[] | undefined) => void;
}

function concerns(error: Warning, input: DeclaredInput, declared: DeclaredInput[]) {
  if (error.code !== "invalid_input" || !error.names.includes(input.name)) return false;

  // A path and a query may each have an `id`, and only the message says which is meant.
  const hasNamesake = declared.some((other) => other !== input && other.name === input.name);
  return !hasNamesake || error.message.includes(`\`${input.label}\``);
}

/** A request's inputs as a form, which those who cannot edit the request can fill in too. */
export function InputsForm({ declared, typed, given, errors, onChange }: InputsFormProps) {
  function problemOf(input: DeclaredInput, value: string[]) {
    // The server has one message for all that are missing.
    if (input.required && withoutEmpty(value).length === 0) return "Fill this in.";
    if (input.place === "body" && given.bodyProblem) return given.bodyProblem;

    if (!given.changed.includes(input)) return undefined;
    return errors.find((error) => concerns(error, input, declared))?.message;
  }

  function fieldOf(input: DeclaredInput) {
    const value = typed[input.label] ?? input.saved;
    return (
      <InputField
        key={input.label}
        input={input}
        value={value}
        isChanged={given.changed.includes(input)}
        problem={problemOf(input, value)}
        onChange={(texts) => onChange(input.label, texts)}
      />
    );
  }

  return (
    <ReadOnly value={false}>
      {sections.map(({ place, title }) => {
        const inputs = declared.filter((input) => input.place === place);
        if (inputs.length === 0) return null;
        return (
          <Section key={place} title={title}>
            {inputs.map(fieldOf)}
          </Section>
        );
      })}
    </ReadOnly>
  );
}
