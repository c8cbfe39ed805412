import type { Row } from "../api/types";
import { noteOf } from "../inputs/RowNote";
import { blankRow, enabledColumn, nameColumn, valueColumn } from "../request/NameValueRows";
import type { ScopeProps } from "../scope/panels";
import { RowsTable } from "../ui/RowsTable";
import { Section } from "../ui/Section";
import { useHeaderNames } from "./useHeaderNames";

const NO_ROWS: Row[] = [];

/** The headers that a project or a folder gives to all its requests. */
export function SharedHeaders({ scope, draft }: ScopeProps<"project" | "folder">) {
  const names = useHeaderNames(scope.projectId);
  return (
    <div className="padded">
      <Section
        title="Headers"
        hint={`Every request in the ${scope.kind} sends these, unless it or a nearer folder sets the same name. A credential typed here moves into a secret when you save.`}
      >
        <RowsTable<Row>
          noun="Header"
          rows={scope.headers ?? NO_ROWS}
          blank={blankRow}
          columns={[enabledColumn, nameColumn(names), valueColumn]}
          wraps="on-phone"
          dimmed={(row) => !row.enabled}
          note={(row) => noteOf("headers", row)}
          onChange={(headers) => draft.change({ headers })}
        />
      </Section>
    </div>
  );
}
