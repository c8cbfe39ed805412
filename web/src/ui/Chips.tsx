import { X } from "lucide-react";
import { useId, useRef, useState, type KeyboardEvent } from "react";
import { isShortcut } from "./hooks";
import { useReadOnly } from "./readOnly";

interface ChipsInputProps {
  label: string;
  value: string[];
  placeholder: string;
  suggestions?: string[];
  onChange: (value: string[]) => void;
}

/** A list of short texts. Enter or a comma adds what is typed, as does leaving the field or saving. */
export function ChipsInput({ label, value, placeholder, suggestions = [], onChange }: ChipsInputProps) {
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const readOnly = useReadOnly();

  function add() {
    const typed = text.split(",").map((part) => part.trim());
    if (typed.some(Boolean)) onChange([...new Set([...value, ...typed.filter(Boolean)])]);
    setText("");
  }

  function remove(chip: string) {
    input.current?.focus();
    onChange(value.filter((each) => each !== chip));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || readOnly) return;
    if (event.key === "Backspace" && !text && value.length > 0) onChange(value.slice(0, -1));
    if (text && (event.key === "Enter" || event.key === "," || isShortcut(event, "s"))) {
      event.preventDefault();
      add();
    }
  }

  return (
    <div className="input chips">
      {value.map((chip) => (
        <span key={chip} className="chip">
          <span className="truncate" title={chip}>
            {chip}
          </span>
          {!readOnly && (
            <button type="button" aria-label={`Remove ${chip}`} onClick={() => remove(chip)}>
              <X />
            </button>
          )}
        </span>
      ))}
      <input
        ref={input}
        aria-label={label}
        list={suggestions.length > 0 ? listId : undefined}
        placeholder={value.length > 0 || readOnly ? undefined : placeholder}
        autoComplete="off"
        spellCheck={false}
        readOnly={readOnly}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={add}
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

export function Chips({ items }: { items: string[] }) {
  return items.map((item) => (
    <span key={item} className="chip">
      <span className="truncate">{item}</span>
    </span>
  ));
}
