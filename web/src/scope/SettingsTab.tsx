import { ParentField } from "../libraries/ParentField";
import { ChipsInput } from "../ui/ChipsInput";
import { CheckField, Field, TextAreaField, TextField } from "../ui/fields";
import { Uploads } from "../uploads/Uploads";
import { MoreFeatures } from "./MoreFeatures";
import type { ScopeProps } from "./panels";

export function SettingsTab(props: ScopeProps) {
  const { scope, draft } = props;
  const hasOverview = scope.kind !== "library" && scope.kind !== "environment";
  return (
    <div className="stack padded narrow">
      <TextField label="Name" value={scope.name} onChange={(name) => draft.change({ name })} />
      {!hasOverview && (
        <TextAreaField
          label="Description"
          rows={5}
          value={scope.description}
          onChange={(description) => draft.change({ description })}
        />
      )}
      {scope.kind === "library" && <ParentField library={scope} onChange={(parentId) => draft.change({ parentId })} />}
      {scope.kind === "environment" && (
        <Field label="Tags" hint="Asked of the project's libraries while this environment is selected.">
          <ChipsInput
            label="Tags"
            placeholder="Group/Tag, such as Region/EU"
            value={scope.tags}
            onChange={(tags) => draft.change({ tags })}
          />
        </Field>
      )}
      {scope.kind === "environment" && (
        <CheckField
          label="Protected"
          hint="Asks before any method but GET, HEAD and OPTIONS, and puts each send into the audit log."
          value={scope.protected}
          onChange={(value) => draft.change({ protected: value })}
        />
      )}
      {scope.kind === "project" && <Uploads projectId={scope.id} />}
      <MoreFeatures {...props} />
    </div>
  );
}
