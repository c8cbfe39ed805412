import { Plus } from "lucide-react";
import { Button } from "../ui/Button";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import { blankRow, NameValueRows } from "./NameValueRows";
import type { OpenRequest } from "./useOpenRequest";

/** The names of the URL's `:name` segments. */
function segmentsOf(url: string) {
  const [path = ""] = url.split(/[?#]/);
  return [
    ...new Set(
      path
        .split("/")
        .filter((segment) => /^:[^/]+$/.test(segment))
        .map((segment) => segment.slice(1)),
    ),
  ];
}

export function ParamsTab({ request, draft }: OpenRequest) {
  const readOnly = useReadOnly();
  const unfilled = segmentsOf(request.url).filter((name) => !request.path.some((row) => row.name === name));
  return (
    <div className="stack padded">
      <Section title="Query" hint="Added after any query typed in the URL.">
        <NameValueRows
          place="query"
          noun="Query parameter"
          rows={request.query}
          onChange={(query) => draft.change({ query })}
        />
      </Section>
      <Section
        title="Path"
        hint={
          <>
            Each row fills a <code>:name</code> segment of the URL.
          </>
        }
      >
        <NameValueRows
          place="path"
          noun="Path parameter"
          rows={request.path}
          onChange={(path) => draft.change({ path })}
        />
        {unfilled.length > 0 && !readOnly && (
          <div className="row wrap">
            {unfilled.map((name) => (
              <Button
                key={name}
                small
                icon={Plus}
                onClick={() => draft.change({ path: [...request.path, { ...blankRow, name }] })}
              >
                Fill <code>:{name}</code>
              </Button>
            ))}
          </div>
        )}
      </Section>
    </div>
  );
}
