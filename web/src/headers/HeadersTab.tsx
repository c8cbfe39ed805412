import { NameValueRows } from "../request/NameValueRows";
import type { OpenRequest } from "../request/useOpenRequest";
import { Section } from "../ui/Section";
import { InheritedHeaders } from "./InheritedHeaders";
import { useHeaderNames } from "./useHeaderNames";

export function HeadersTab({ request, draft, preview }: OpenRequest) {
  const names = useHeaderNames(request.projectId);
  return (
    <div className="stack padded">
      <Section title="Headers" hint="One set here replaces an inherited or default header of the same name.">
        <NameValueRows
          place="headers"
          noun="Header"
          names={names}
          rows={request.headers}
          onChange={(headers) => draft.change({ headers })}
        />
      </Section>
      <InheritedHeaders headers={preview.data?.inheritedHeaders} />
    </div>
  );
}
