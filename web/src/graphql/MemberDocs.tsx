import { getNamedType, type GraphQLType } from "graphql";
import { createContext, use } from "react";
import { Markdown } from "../markdown/Markdown";
import { Badge } from "../ui/feedback";
import type { Member } from "./members";

/** Opens the docs of the type with a name. */
export const OpenType = createContext<(name: string) => void>(() => {});

export function TypeLink({ type }: { type: GraphQLType }) {
  const openType = use(OpenType);
  return (
    <button type="button" className="mono graphql-type" onClick={() => openType(getNamedType(type).name)}>
      {String(type)}
    </button>
  );
}

/** `owner` is shown for a member that stands outside its type's page. */
export function MemberDocs({ member, owner }: { member: Member; owner?: GraphQLType }) {
  const { name, type, args = [], description, deprecationReason, defaultValue } = member;
  return (
    <li>
      <code>
        {owner && (
          <>
            <TypeLink type={owner} />.
          </>
        )}
        {name}
        {type && (
          <>
            : <TypeLink type={type} />
          </>
        )}
        {defaultValue !== undefined && ` = ${JSON.stringify(defaultValue)}`}
      </code>{" "}
      {deprecationReason && <Badge tone="warn">Deprecated</Badge>}
      <div className="soft">
        <Markdown text={[description, deprecationReason].filter(Boolean).join("\n\n")} />
      </div>
      {args.length > 0 && (
        <ul className="graphql-arguments" aria-label={`Arguments of ${name}`}>
          {args.map((argument) => (
            <MemberDocs key={argument.name} member={argument} />
          ))}
        </ul>
      )}
    </li>
  );
}
