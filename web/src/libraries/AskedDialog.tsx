import { useState } from "react";
import { ReleaseField } from "../releases/ReleaseField";
import { FormDialog } from "../ui/dialogs";
import { Field } from "../ui/fields";
import { useAskedStore, type Asked } from "./asked";
import { TagPicker } from "./TagPicker";

interface AskedDialogProps {
  projectId: string;
  knownTags: string[];
  hasReleases: boolean;
  initial: Asked;
}

export function AskedDialog({ projectId, knownTags, hasReleases, initial }: AskedDialogProps) {
  const [asked, setAsked] = useState(initial);
  return (
    <FormDialog
      title="Tags and release"
      submitLabel="Use"
      onSubmit={() => useAskedStore.setState({ [projectId]: asked })}
    >
      <p className="soft">For your own sends and runs in this project, until you reload the page.</p>
      {knownTags.length + initial.tags.length > 0 && (
        <Field label="Tags, beside those of the environments">
          <TagPicker known={knownTags} value={asked.tags} onChange={(tags) => setAsked({ ...asked, tags })} />
        </Field>
      )}
      {hasReleases && (
        <ReleaseField
          projectId={projectId}
          value={asked.releaseId ?? ""}
          onChange={(id) => setAsked({ ...asked, releaseId: id || undefined })}
        />
      )}
    </FormDialog>
  );
}
