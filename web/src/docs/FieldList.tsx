import { Archive } from "lucide-react";
import { useState } from "react";
import { keyword, textKeyword } from "../inputs/schemaKeywords";
import { Markdown } from "../markdown/Markdown";
import { Badge } from "../ui/feedback";
import { LongList } from "../ui/LongList";
import { fieldsOf, type SchemaField } from "./schemaFields";
import { factsOf, typeOf } from "./schemaWords";

function FieldRow({ field: { name, required, schema } }: { field: SchemaField }) {
  const [isOpen, setOpen] = useState(false);
  const inner = fieldsOf(schema);
  const facts = factsOf(schema);

  return (
    <li className="schema-field">
      <div className="row wrap">
        <code className="quoted">{name}</code>
        <span className="soft small">{typeOf(schema)}</span>
        {required && <Badge tone="warn">Required</Badge>}
        {keyword(schema, "deprecated") === true && <Badge icon={Archive}>Deprecated</Badge>}
      </div>
      <Markdown text={textKeyword(schema, "description")} />
      {facts.length > 0 && <p className="soft small">{facts.join(" · ")}</p>}
      {inner.length > 0 && (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>Inside {name}</summary>
          {isOpen && <FieldList fields={inner} />}
        </details>
      )}
    </li>
  );
}

export function FieldList({ fields }: { fields: SchemaField[] }) {
  return <LongList items={fields}>{(field, index) => <FieldRow key={index} field={field} />}</LongList>;
}
