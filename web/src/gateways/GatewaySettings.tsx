import type { Gateway } from "../api/types";
import type { Draft } from "../drafts/useDraft";
import type { Environments } from "../environments/useEnvironments";
import { TemplateField } from "../names/TemplateField";
import { Field, TextAreaField, TextField } from "../ui/fields";
import { RouteFields, URL_HINT } from "./RouteFields";

export function GatewaySettings({ draft, environments }: { draft: Draft<Gateway>; environments: Environments }) {
  const gateway = draft.value;
  return (
    <div className="stack padded narrow">
      <TextField label="Name" value={gateway.name} onChange={(name) => draft.change({ name })} />
      <Field label="URL" hint={URL_HINT}>
        <TemplateField label="URL" value={gateway.url} onChange={(url) => draft.change({ url })} />
      </Field>
      <RouteFields projectId={gateway.projectId} environments={environments} value={gateway} onChange={draft.change} />
      <TextAreaField
        label="Description"
        rows={3}
        value={gateway.description}
        onChange={(description) => draft.change({ description })}
      />
    </div>
  );
}
