import { isAbstractType, type GraphQLNamedType, type GraphQLSchema } from "graphql";
import { ArrowLeft } from "lucide-react";
import { useDeferredValue, useRef, useState, type ReactNode } from "react";
import { Markdown } from "../markdown/Markdown";
import { Button, IconButton } from "../ui/Button";
import { TextInput } from "../ui/fields";
import { ReadOnly } from "../ui/readOnly";
import { MemberDocs, OpenType, TypeLink } from "./MemberDocs";
import { membersOf, searchSchema } from "./members";

const PAGE_SIZE = 50;

/** A type can have thousands of fields, so a list grows on request. */
function GrowingList<Item>({ items, children }: { items: readonly Item[]; children: (item: Item) => ReactNode }) {
  const [shown, setShown] = useState(PAGE_SIZE);
  return (
    <>
      <ul className="graphql-members">{items.slice(0, shown).map(children)}</ul>
      {items.length > shown && (
        <div className="row">
          <Button small onClick={() => setShown(shown * 2)}>
            Show more of {items.length.toLocaleString()}
          </Button>
        </div>
      )}
    </>
  );
}

function TypeDocs({ schema, type }: { schema: GraphQLSchema; type: GraphQLNamedType }) {
  const possibleTypes = isAbstractType(type) ? schema.getPossibleTypes(type) : [];
  return (
    <>
      <h2>{type.name}</h2>
      <Markdown text={type.description ?? ""} />
      {possibleTypes.length > 0 && (
        <p className="row wrap">
          <span className="soft">One of</span>
          {possibleTypes.map((possible) => (
            <TypeLink key={possible.name} type={possible} />
          ))}
        </p>
      )}
      <GrowingList items={membersOf(type)}>{(member) => <MemberDocs key={member.name} member={member} />}</GrowingList>
    </>
  );
}

function SearchResults({ schema, text }: { schema: GraphQLSchema; text: string }) {
  const found = searchSchema(schema, text);
  if (found.length === 0) return <p className="soft">No type or field has that in its name.</p>;
  return (
    <GrowingList items={found}>
      {({ type, member }) =>
        member ? (
          <MemberDocs key={`${type.name}.${member.name}`} member={member} owner={type} />
        ) : (
          <li key={type.name}>
            <TypeLink type={type} />
          </li>
        )
      }
    </GrowingList>
  );
}

/** It starts with what can be asked: the queries, mutations and subscriptions. */
export function SchemaDocs({ schema }: { schema: GraphQLSchema }) {
  const [trail, setTrail] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const searched = useDeferredValue(typed.trim());
  const page = useRef<HTMLDivElement>(null);

  const opened = schema.getType(trail.at(-1) ?? "");
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  const types = opened ? [opened] : roots.filter((root) => root !== null && root !== undefined);

  function follow(next: string[]) {
    setTrail(next);
    setTyped("");
    // The link that had the focus goes with its page.
    page.current?.focus();
    page.current?.scrollTo(0, 0);
  }

  return (
    <OpenType value={(name) => follow([...trail, name])}>
      <div className="row">
        {trail.length > 0 && <IconButton icon={ArrowLeft} label="Back" onClick={() => follow(trail.slice(0, -1))} />}
        <ReadOnly value={false}>
          <TextInput
            label="Search the schema"
            placeholder="Search types and fields"
            value={typed}
            onChange={setTyped}
          />
        </ReadOnly>
      </div>
      <div ref={page} className="stack graphql-page" tabIndex={0} role="group" aria-label="Types and fields">
        {searched ? (
          <SearchResults schema={schema} text={searched} />
        ) : (
          types.map((type) => <TypeDocs key={type.name} schema={schema} type={type} />)
        )}
      </div>
    </OpenType>
  );
}
