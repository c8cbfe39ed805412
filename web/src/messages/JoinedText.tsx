import { Copy } from "lucide-react";
import { useMemo } from "react";
import type { Message } from "../api/types";
import { IconButton } from "../ui/Button";
import { Select } from "../ui/fields";
import { ReadOnly } from "../ui/readOnly";
import { copy } from "../ui/toasts";
import { RunningText } from "./RunningText";
import type { ScrollPosition } from "./scrolling";
import { guessPath, textFieldsOf, WHOLE_MESSAGE } from "./textFields";

interface JoinedTextProps {
  messages: Message[];
  /** The user's choice, if they have made one. */
  chosenPath: string | undefined;
  position: ScrollPosition;
  onChoose: (path: string) => void;
}

/** One field of each message that came in, as running text. */
export function JoinedText({ messages, chosenPath, position, onChoose }: JoinedTextProps) {
  const fields = useMemo(() => textFieldsOf(messages), [messages]);
  const path = chosenPath ?? guessPath(fields);
  const text = fields.get(path)?.text ?? "";

  const paths = new Set([WHOLE_MESSAGE, ...fields.keys(), path]);
  const options = [...paths].map((value) => ({ value, label: value === WHOLE_MESSAGE ? "The whole message" : value }));

  return (
    <>
      <div className="row toolbar">
        <div className="grow">
          {/* The choice changes nothing that is saved, so every role may make it. */}
          <ReadOnly value={false}>
            <Select label="Field to join" value={path} options={options} onChange={onChoose} />
          </ReadOnly>
        </div>
        <IconButton icon={Copy} label="Copy the text" onClick={() => copy(text, "Text")} />
      </div>
      <div className="fill">
        <RunningText text={text} position={position} />
        <p className="soft small joined-text-limit">A secret that is spread over several messages is not masked.</p>
      </div>
    </>
  );
}
