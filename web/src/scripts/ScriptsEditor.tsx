import { ChevronDown, Code } from "lucide-react";
import { useState } from "react";
import type { Scripts } from "../api/types";
import { Editor } from "../editor/Editor";
import { blockSetup, languages } from "../editor/setups";
import { Button } from "../ui/Button";
import { Segmented } from "../ui/fields";
import { Menu, MenuActions } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { phases } from "./count";
import { examples } from "./examples";

const extension = [blockSetup, languages.javascript];
const titles = { pre: "Before the send", post: "After the response" };

interface ScriptsEditorProps {
  scripts: Scripts;
  /** When these run among the scripts of other scopes, as a sentence. */
  order: string;
  onChange: (scripts: Scripts) => void;
}

export function ScriptsEditor({ scripts, order, onChange }: ScriptsEditorProps) {
  const [phase, setPhase] = useState<keyof Scripts>(scripts.pre.trim() && !scripts.post.trim() ? "pre" : "post");
  const readOnly = useReadOnly();
  const text = scripts[phase];
  const change = (next: string) => onChange({ ...scripts, [phase]: next });
  const inserts = Object.entries(examples[phase]).map(([label, code]) => ({
    label,
    icon: Code,
    run: () => change(`${text.trim() ? `${text.trimEnd()}\n\n` : ""}${code}\n`),
  }));
  const options = phases.map((value) => ({ value, label: titles[value] + (scripts[value].trim() ? " •" : "") }));

  return (
    <div className="fill">
      <div className="row wrap toolbar">
        <Segmented label="Script" value={phase} options={options} onChange={setPhase} />
        <span className="grow" />
        {!readOnly && (
          <Menu
            trigger={
              <Button small variant="ghost">
                Insert an example <ChevronDown />
              </Button>
            }
          >
            <MenuActions groups={[inserts]} />
          </Menu>
        )}
      </div>
      <Editor
        key={phase}
        className="block"
        label={`Script ${titles[phase].toLowerCase()}`}
        placeholder={`JavaScript with Postman's pm API, run on the server. ${order}`}
        extension={extension}
        value={text}
        onChange={change}
      />
    </div>
  );
}
