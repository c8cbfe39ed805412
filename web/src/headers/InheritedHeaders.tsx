import "./headers.css";

import clsx from "clsx";
import { Link } from "wouter";
import type { InheritedHeader } from "../api/types";
import { linkTo } from "../things/kinds";
import { Badge } from "../ui/feedback";
import { MaskedText } from "../ui/MaskedText";
import { Section } from "../ui/Section";

const LONGEST_VALUE = 400;

function Header({ header: { name, value, from, replaced } }: { header: InheritedHeader }) {
  return (
    <li className="row wrap inherited-header">
      <code className={clsx("grow breakable", { replaced })}>
        <span className="soft">{name}:</span> <MaskedText text={value.slice(0, LONGEST_VALUE)} />
      </code>
      {replaced && <Badge>Replaced</Badge>}
      <span className="small breakable">
        <Link href={linkTo({ kind: from.kind, id: from.scopeId }, "headers")}>{from.scopeName}</Link>
        <span className="soft"> · {from.kind}</span>
      </span>
    </li>
  );
}

/** The headers that a request gets from its folders and its project, each with its origin. */
export function InheritedHeaders({ headers = [] }: { headers: InheritedHeader[] | undefined }) {
  if (headers.length === 0) return null;
  return (
    <Section title="Inherited headers">
      <ul className="boxed-list">
        {headers.map((header, index) => (
          <Header key={index} header={header} />
        ))}
      </ul>
    </Section>
  );
}
