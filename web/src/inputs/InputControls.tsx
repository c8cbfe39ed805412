/** The controls in which an input's value is typed or chosen. */

import { Plus, X } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { Editor } from "../editor/Editor";
import { blockSetup, languages } from "../editor/setups";
import { Button, IconButton } from "../ui/Button";
import { Select, TextInput } from "../ui/fields";
import type { DeclaredInput } from "./declared";
import { keepsSavedWhenEmpty } from "./given";
import { choicesOf, isList } from "./schema";

export const jsonSetup = [blockSetup, languages.json];

interface ControlProps<Value> {
  input: DeclaredInput;
  value: Value;
  isInvalid: boolean;
  /** The id of the texts that explain the control. */
  notesId: string;
  onChange: (value: Value) => void;
}

function placeholderOf(input: DeclaredInput) {
  const { required, example, saved } = input;
  if (keepsSavedWhenEmpty(input)) return `As saved: ${saved.join(", ")}`;
  if (example) return `${required ? "For" : "Not sent. For"} example: ${example}`;
  return required ? "" : "Not sent";
}

function OneValue({ input, label, value, isInvalid, notesId, onChange }: ControlProps<string> & { label: string }) {
  const shared = {
    label,
    value,
    onChange,
    "aria-required": input.required,
    "aria-invalid": isInvalid,
    "aria-describedby": notesId,
  };
  const choices = choicesOf(input.schema);
  if (!choices) return <TextInput className="mono" placeholder={placeholderOf(input)} {...shared} />;

  // A saved value may be a {{name}}, which no list of choices has.
  const texts = [...new Set([...choices, ...input.saved, value])].filter((text) => text !== "");
  const options = texts.map((text) => ({ value: text, label: text }));
  if (!keepsSavedWhenEmpty(input)) options.unshift({ value: "", label: input.required ? "Choose" : "Not sent" });
  return <Select options={options} {...shared} />;
}

function ManyValues({ value, onChange, ...rest }: ControlProps<string[]>) {
  const { name } = rest.input;
  const texts = value.length > 0 ? value : [""];
  const list = useRef<HTMLDivElement>(null);

  function changeAndFocus(next: string[], index: number) {
    flushSync(() => onChange(next));
    list.current?.querySelectorAll<HTMLElement>(".input")[index]?.focus();
  }

  return (
    <div ref={list} className="stack tight">
      {texts.map((text, index) => (
        <div key={index} className="row tight">
          <div className="grow">
            <OneValue
              {...rest}
              label={`${name} ${index + 1}`}
              value={text}
              onChange={(typed) => onChange(texts.with(index, typed))}
            />
          </div>
          {texts.length > 1 && (
            <IconButton
              icon={X}
              label={`Remove ${name} ${index + 1}`}
              onClick={() => changeAndFocus(texts.toSpliced(index, 1), Math.max(index - 1, 0))}
            />
          )}
        </div>
      ))}
      <div className="row">
        <Button
          small
          variant="ghost"
          icon={Plus}
          aria-label={`Add a value to ${name}`}
          onClick={() => changeAndFocus([...texts, ""], texts.length)}
        >
          Add a value
        </Button>
      </div>
    </div>
  );
}

export function InputControl(props: ControlProps<string[]>) {
  const { input, value, onChange } = props;
  const first = value[0] ?? "";
  const setFirst = (text: string) => onChange([text]);

  if (input.place === "body") {
    return <Editor className="block boxed-json" label="Body" extension={jsonSetup} value={first} onChange={setFirst} />;
  }

  const repeats = isList(input.schema) || input.saved.length > 1 || value.length > 1;
  if (repeats && input.place !== "path") return <ManyValues {...props} />;
  return <OneValue {...props} label={input.name} value={first} onChange={setFirst} />;
}
