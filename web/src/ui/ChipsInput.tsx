import { X } from "lucide-react";
import { useId, useRef, useState, type KeyboardEvent } from "react";
import { useReadOnly } from "./readOnly";
import { useIsRefused } from "./refusedControls";

interface ChipsInputProps {
  label: string;
  value: string[];
  placeholder: string;
  suggestions?: string[];
  onChange: (value: string[]) => void;
}

/** A list of short texts. What is being typed is its last item already, and Enter or a comma starts the next. */
export function ChipsInput({ label, value, placeholder, suggestions = [], onChange }: ChipsInputProps) {
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const readOnly = useReadOnly();

  const chips = text.trim() === value.at(-1) ? value.slice(0, -1) : value;

  function type(typed: string) {
    const parts = typed.split(",");
    setText(parts.at(-1) ?? "");
    onChange([...chips, ...parts.map((part) => part.trim()).filter(Boolean)]);
  }

  function finish() {
    setText("");
    if (new Set(value).size < value.length) onChange([...new Set(value)]);
  }

  function remove(index: number) {
    input.current?.focus();
    onChange(value.toSpliced(index, 1));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || readOnly) return;
    if (event.key === "Backspace" && !text && value.length > 0) onChange(value.slice(0, -1));
    if (event.key === "Enter" && text) {
      event.preventDefault();
      finish();
    }
  }

  return (
    <div className="input chips">
      {chips.map((chip, index) => (
        <span key={index} className="chip">
          <span className="truncate" title={chip}>
            {chip}
          </span>
          {!readOnly && (
            <button type="button" aria-label={`Remove ${chip}`} onClick={() => remove(index)}>
              <X />
            </button>
          )}
        </span>
      ))}
      <input
        ref={input}
        aria-label={label}
        aria-invalid={useIsRefused(label)}
        list={suggestions.length > 0 ? listId : undefined}
        placeholder={value.length > 0 || readOnly ? undefined : placeholder}
        autoComplete="off"
        spellCheck={false}
        readOnly={readOnly}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        // A new chip can wrap the line, which would move a dialog's button from under the click.
        onBlur={({ relatedTarget }) => relatedTarget?.matches("[type=submit]") || finish()}
      />
      <datalist id={listId}>
        {suggestions
          .filter((each) => !value.includes(each))
          .map((each) => (
            <option key={each} value={each} />
          ))}
      </datalist>
    </div>
  );
}
