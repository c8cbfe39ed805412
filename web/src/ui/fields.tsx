import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { useState, type AriaAttributes, type ComponentProps, type KeyboardEvent, type ReactNode } from "react";
import { useSteadyCaret } from "../editor/useSteadyCaret";
import { useReadOnly } from "./readOnly";
import { useIsRefused } from "./refusedControls";

/** A caption over one control. The control names itself with the same `label`, as a code editor must. */
export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <div className="field">
      <span className="field-label" aria-hidden>
        {label}
      </span>
      {children}
      {hint && <p className="soft small">{hint}</p>}
    </div>
  );
}

type ControlProps<Tag extends "input" | "textarea", Value = string> = Omit<
  ComponentProps<Tag>,
  "onChange" | "value"
> & {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
};

export function TextInput({ label, onChange, className, ...rest }: ControlProps<"input">) {
  return (
    <input
      className={clsx("input", className)}
      aria-label={label}
      aria-invalid={useIsRefused(label)}
      autoComplete="off"
      spellCheck={false}
      readOnly={useReadOnly() && rest.type !== "search"}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

const NOT_WHOLE = "Not a whole number";

/**
 * A whole number from zero. Anything else stays as it was typed and is marked. A form is not submitted with it, and
 * the server refuses it in a save.
 */
export function NumberInput({ value, onChange, ...rest }: ControlProps<"input", number>) {
  const [typed, setTyped] = useState("");
  const spelled = value ? String(value) : "";
  const text = Object.is(Number(typed), value) ? typed : spelled;
  const isWhole = Number.isSafeInteger(value) && value >= 0;

  function type(next: string) {
    setTyped(next);
    onChange(Number(next));
  }

  return (
    <>
      <TextInput
        ref={(input) => input?.setCustomValidity(isWhole ? "" : NOT_WHOLE)}
        className="number"
        inputMode="numeric"
        placeholder="0"
        aria-invalid={useIsRefused(rest.label) || !isWhole}
        value={text}
        onChange={type}
        {...rest}
      />
      {!isWhole && (
        <p className="small input-problem" role="alert">
          {NOT_WHOLE}
        </p>
      )}
    </>
  );
}

export function TextArea({ label, onChange, className, ...rest }: ControlProps<"textarea">) {
  const noteCaret = useSteadyCaret(rest.value);
  return (
    <textarea
      className={clsx("input", className)}
      aria-label={label}
      aria-invalid={useIsRefused(label)}
      readOnly={useReadOnly()}
      onSelect={noteCaret}
      onInput={noteCaret}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

/** Makes Enter in a text area act as it does in an input. Shift+Enter still breaks the line. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** Hides what is typed. A password input would drop the line breaks of a pasted key, and offer to store it. */
export function SecretInput(props: ControlProps<"textarea">) {
  return (
    <TextArea
      className="mono concealed"
      rows={1}
      autoComplete="off"
      spellCheck={false}
      onKeyDown={submitOnEnter}
      {...props}
    />
  );
}

/** Text to take away. Focus selects it all. */
export function CopyableText(props: Omit<ControlProps<"textarea">, "onChange">) {
  return (
    <TextArea
      className="mono copyable"
      readOnly
      onChange={() => {}}
      onFocus={({ target }) => target.select()}
      {...props}
    />
  );
}

export function Checkbox({ label, value, onChange, ...rest }: ControlProps<"input", boolean>) {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={value}
      disabled={useReadOnly()}
      onChange={(event) => onChange(event.target.checked)}
      {...rest}
    />
  );
}

export function CheckField({ hint, ...checkbox }: ControlProps<"input", boolean> & { hint?: string }) {
  return (
    <label className="check">
      <Checkbox {...checkbox} />
      <span>
        {checkbox.label}
        {hint && <span className="soft small">{hint}</span>}
      </span>
    </label>
  );
}

export interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

/** Turns `{ json: "JSON" }` into the options of a choice. */
export function optionsOf<Value extends string>(labels: Record<Value, string>) {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  ...aria
}: ChoiceProps<Value> & AriaAttributes) {
  return (
    <span className="select">
      <select
        className="input"
        aria-label={label}
        aria-invalid={useIsRefused(label)}
        value={value}
        disabled={useReadOnly()}
        onChange={(event) => onChange(event.target.value as Value)}
        {...aria}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

export function Segmented<Value extends string>({
  label,
  value,
  options,
  disabled,
  onChange,
}: ChoiceProps<Value> & { disabled?: boolean }) {
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={label}
      value={value}
      disabled={disabled}
      onValueChange={(next) => onChange(next as Value)}
    >
      {options.map((option) => (
        <RadioGroup.Item key={option.value} value={option.value}>
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

type WithHint<Props> = Props & { hint?: ReactNode };

export function TextField({ hint, ...input }: WithHint<ControlProps<"input">>) {
  return (
    <Field label={input.label} hint={hint}>
      <TextInput {...input} />
    </Field>
  );
}

export function NumberField({ hint, ...input }: WithHint<ControlProps<"input", number>>) {
  return (
    <Field label={input.label} hint={hint}>
      <NumberInput {...input} />
    </Field>
  );
}

export function TextAreaField({ hint, ...area }: WithHint<ControlProps<"textarea">>) {
  return (
    <Field label={area.label} hint={hint}>
      <TextArea {...area} />
    </Field>
  );
}

export function SelectField<Value extends string>({ hint, ...select }: WithHint<ChoiceProps<Value>>) {
  return (
    <Field label={select.label} hint={hint}>
      <Select {...select} />
    </Field>
  );
}
