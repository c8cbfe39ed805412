import { BookOpen } from "lucide-react";
import { useMemo } from "react";
import type { OpenRequest } from "../request/useOpenRequest";
import { EmptyState, Notice } from "../ui/feedback";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import { Description } from "./Description";
import { FieldList } from "./FieldList";
import { fieldsOfBody, hasDocs } from "./hasDocs";

export function DocsTab({ request, draft }: OpenRequest) {
  const { description, deprecated, operationId, body } = request;
  const fields = useMemo(() => fieldsOfBody(body), [body]);
  const readOnly = useReadOnly();

  if (readOnly && !hasDocs(request) && !deprecated && !operationId) {
    return <EmptyState icon={BookOpen} title="Nobody has described this request" />;
  }
  return (
    <div className="stack loose padded">
      {deprecated && <Notice tone="warn">The API has dropped this request, or means to. It can still be sent.</Notice>}
      <Description
        title="About this request"
        text={description}
        isUnsaved={"description" in draft.changes}
        onChange={(description) => draft.change({ description })}
      />
      {fields.length > 0 && (
        <Section title="Fields of the body">
          <FieldList fields={fields} />
        </Section>
      )}
      {operationId && (
        <p className="soft small breakable">
          Operation ID <code className="quoted">{operationId}</code>, by which an update from a spec finds this request.
        </p>
      )}
    </div>
  );
}
