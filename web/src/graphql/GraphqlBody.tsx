import "./graphql.css";

import { BookOpen, CircleAlert, RefreshCw } from "lucide-react";
import { useMemo, useState } from "react";
import { TemplateEditor } from "../names/TemplateField";
import type { BodyProps } from "../request/bodies";
import { useMay } from "../team/permissions";
import { Button } from "../ui/Button";
import { EmptyState, ErrorNotice } from "../ui/feedback";
import { optionsOf, Segmented } from "../ui/fields";
import { useDebounced } from "../ui/hooks";
import { graphqlEditing } from "./language";
import { problemsIn, type Problem } from "./problems";
import { SchemaDocs } from "./SchemaDocs";
import { useSchema } from "./useSchema";

const panes = { variables: "Variables", docs: "Schema" };

const CHECK_DELAY_MS = 750;

function textOf(variables: unknown) {
  if (typeof variables === "string") return variables;
  return variables ? JSON.stringify(variables, null, 2) : "";
}

/** The marks in the editor explain themselves only to a pointer. */
function FirstProblem({ query, problems: [first, ...others] }: { query: string; problems: Problem[] }) {
  const line = query.slice(0, first?.from).split("\n").length;
  return (
    <div role="status" aria-label="Problems in the query">
      {first && (
        <p className="row small graphql-problem">
          <CircleAlert />
          <span className="grow">
            Line {line}: {first.message}
            {others.length > 0 && ` And ${others.length} more.`}
          </span>
        </p>
      )}
    </div>
  );
}

function NoSchema({ mayLoad }: { mayLoad: boolean }) {
  return (
    <EmptyState icon={BookOpen} title="No schema yet">
      {mayLoad
        ? "Load schema asks the API for it, with this request's URL, headers and auth."
        : "Loading it sends a query that is not saved, which takes the editor role."}
    </EmptyState>
  );
}

export function GraphqlBody({ open, body, change }: BodyProps<"graphql">) {
  const { schema, isLoading, error, load } = useSchema(open);
  const mayLoad = useMay("editor");
  const [pane, setPane] = useState<keyof typeof panes>("variables");

  const editing = useMemo(() => graphqlEditing(schema), [schema]);
  const settledQuery = useDebounced(body.query, CHECK_DELAY_MS);
  const problems = useMemo(() => problemsIn(settledQuery, schema), [settledQuery, schema]);

  function loadAndShow() {
    setPane("docs");
    if (!isLoading) load();
  }

  return (
    <>
      <TemplateEditor
        label="GraphQL query"
        language={editing}
        placeholder="query ($id: ID!) { order(id: $id) { total } }"
        value={body.query}
        onChange={(query) => change({ query })}
      />
      <FirstProblem query={settledQuery} problems={problems} />
      <div className="fill graphql-pane" data-pane={pane}>
        <div className="row toolbar">
          <Segmented label="Below the query" value={pane} options={optionsOf(panes)} onChange={setPane} />
          <span className="grow" />
          {mayLoad && (
            <Button small variant="ghost" icon={RefreshCw} busy={isLoading} onClick={loadAndShow}>
              {schema ? "Reload schema" : "Load schema"}
            </Button>
          )}
        </div>
        {pane === "variables" ? (
          <TemplateEditor
            label="GraphQL variables"
            language="json"
            placeholder={'{"id": "{{id}}"}'}
            value={textOf(body.variables)}
            onChange={(variables) => change({ variables })}
          />
        ) : (
          <section className="stack graphql-docs" aria-label="Schema">
            <ErrorNotice title="The schema could not be loaded" error={error} />
            {schema && <SchemaDocs schema={schema} />}
            {!schema && !error && <NoSchema mayLoad={mayLoad} />}
          </section>
        )}
      </div>
    </>
  );
}
