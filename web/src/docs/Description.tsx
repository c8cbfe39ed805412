import "./docs.css";

import { Eye, Pencil } from "lucide-react";
import { useState } from "react";
import { Markdown } from "../markdown/Markdown";
import { Button } from "../ui/Button";
import { TextArea } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";

interface DescriptionProps {
  title: string;
  text: string;
  /** A draft has changed it, so it opens for editing. */
  isUnsaved: boolean;
  onChange: (text: string) => void;
}

/** A description as Markdown, which an editor can change in place. */
export function Description({ title, text, isUnsaved, onChange }: DescriptionProps) {
  const readOnly = useReadOnly();
  const [wantsToEdit, setWantsToEdit] = useState(isUnsaved);
  const [wasAsked, setWasAsked] = useState(false);
  const isEditing = wantsToEdit && !readOnly;

  function toggle() {
    setWantsToEdit(!isEditing);
    setWasAsked(true);
  }

  if (!isEditing && text.trim() === "") {
    return (
      !readOnly && (
        <Button className="add-description" small variant="ghost" icon={Pencil} autoFocus={wasAsked} onClick={toggle}>
          Add a description
        </Button>
      )
    );
  }

  const action = !readOnly && (
    <Button small variant="ghost" icon={isEditing ? Eye : Pencil} onClick={toggle}>
      {isEditing ? "Show formatted" : "Edit description"}
    </Button>
  );
  return (
    <div className="described">
      <Section title={title} action={action}>
        {isEditing ? (
          <TextArea
            label="Description"
            className="description-source"
            placeholder="Markdown: **bold**, `code`, [links](https://…), lists and tables"
            rows={8}
            autoFocus={wasAsked}
            value={text}
            onChange={onChange}
          />
        ) : (
          <Markdown text={text} />
        )}
      </Section>
    </div>
  );
}
