import "./inputs.css";

import type { Warning } from "../api/types";
import { setTypedInput } from "../request/sending";
import type { OpenRequest } from "../request/useOpenRequest";
import { ReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import type { DeclaredInput } from "./declared";
import { withoutEmpty } from "./given";
import { InputField } from "./InputField";

const sections = [
  { place: "path", title: "Path" },
  { place: "query", title: "Query" },
  { place: "headers", title: "Headers" },
  { place: "form", title: "Form" },
  { place: "body", title: "Body" },
];

/** An error's `names` lack the place, and a path and a query may each have an `id`. */
const concerns = ({ code, message }: Warning, { label }: DeclaredInput) =>
  code === "invalid_input" && message.includes(`\`${label}\``);

function problemOf(input: DeclaredInput, value: string[], { given, preview }: OpenRequest) {
  // The server has one message for all that are missing.
  if (input.required && withoutEmpty(value).length === 0) return "Fill this in.";
  if (input.place === "body" && given.bodyProblem) return given.bodyProblem;

  const errors = preview.data?.errors ?? [];
  return given.changed.includes(input) ? errors.find((error) => concerns(error, input))?.message : undefined;
}

/** A request's inputs as a form, which those who cannot edit the request can fill in too. */
export function InputsTab(open: OpenRequest) {
  const { request, declared, given, sending } = open;

  function fieldOf(input: DeclaredInput) {
    const value = sending.typedInputs[input.label] ?? input.saved;
    return (
      <InputField
        key={input.label}
        input={input}
        value={value}
        isChanged={given.changed.includes(input)}
        problem={problemOf(input, value, open)}
        onChange={(texts) => setTypedInput(request.id, input.label, texts)}
      />
    );
  }

  return (
    <ReadOnly value={false}>
      <div className="stack padded">
        <p className="soft small">For your own sends, until you reload. History keeps what is sent.</p>
        {sections.map(({ place, title }) => {
          const inputs = declared.filter((input) => input.place === place);
          if (inputs.length === 0) return null;
          return (
            <Section key={place} title={title}>
              {inputs.map(fieldOf)}
            </Section>
          );
        })}
      </div>
    </ReadOnly>
  );
}
