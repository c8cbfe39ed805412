import { TemplateEditor } from "../names/TemplateField";
import type { BodyProps } from "./bodies";

function textOf(variables: unknown) {
  if (typeof variables === "string") return variables;
  return variables ? JSON.stringify(variables, null, 2) : "";
}

export function GraphqlBody({ body, change }: BodyProps<"graphql">) {
  return (
    <>
      <TemplateEditor
        label="GraphQL query"
        language="text"
        placeholder="query ($id: ID!) { order(id: $id) { total } }"
        value={body.query}
        onChange={(query) => change({ query })}
      />
      <div className="fill graphql-variables">
        <span className="field-label" aria-hidden>
          Variables, as JSON
        </span>
        <TemplateEditor
          label="GraphQL variables"
          language="json"
          placeholder={'{"id": "{{id}}"}'}
          value={textOf(body.variables)}
          onChange={(variables) => change({ variables })}
        />
      </div>
    </>
  );
}
