import { useState } from "react";
import { Refusal } from "../api/refusals";
import { createRelease } from "../api/releases";
import { isJson } from "../editor/indentJson";
import { FormDialog } from "../ui/dialogs";
import { TextAreaField, TextField } from "../ui/fields";

function checkedJson(typed: string) {
  const text = typed.trim() || "{}";
  if (!isJson(text)) {
    throw new Refusal('`data` is not JSON. Write an object such as {"build": 812}, with its names in double quotes.');
  }
  return text;
}

export function ReleaseDialog({ projectId }: { projectId: string }) {
  const [version, setVersion] = useState("");
  const [description, setDescription] = useState("");
  const [data, setData] = useState("");
  return (
    <FormDialog
      title="New release"
      submitLabel="Freeze"
      disabled={!version.trim()}
      onSubmit={() => createRelease(projectId, { version: version.trim(), description, dataJson: checkedJson(data) })}
    >
      <TextField label="Version" placeholder="1.4.0" value={version} onChange={setVersion} />
      <TextField label="Description" placeholder="Optional" value={description} onChange={setDescription} />
      <TextAreaField
        label="Data"
        hint="A JSON object, which is not secret. {{$release.image.tag}} reads from it."
        className="mono"
        rows={4}
        spellCheck={false}
        placeholder={'{"image": {"tag": "4f2a"}}'}
        value={data}
        onChange={setData}
      />
    </FormDialog>
  );
}
