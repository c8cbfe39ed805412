import { useQuery } from "@tanstack/react-query";
import { Library, Plus } from "lucide-react";
import { Link } from "wouter";
import { librariesQuery } from "../api/things";
import type { ScopeProps } from "../scope/panels";
import { newLibrary } from "../things/actions";
import { byId } from "../things/ancestors";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { Badge, EmptyState, Loaded } from "../ui/feedback";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import { TagWeights } from "./TagWeights";

const ABOUT =
  "A library holds values that projects share. One name can have a value for each region, tenant or other tag.";

export function LibrariesTab({ scope, draft }: ScopeProps<"workspace">) {
  const query = useQuery(librariesQuery(scope.id));
  const known = byId(query.data ?? []);
  const readOnly = useReadOnly();
  const create = !readOnly && (
    <Button icon={Plus} onClick={newLibrary(scope.id).run}>
      New library
    </Button>
  );
  return (
    <Loaded query={query}>
      {(libraries) =>
        libraries.length === 0 ? (
          <EmptyState icon={Library} title="No libraries yet" action={create}>
            {ABOUT}
          </EmptyState>
        ) : (
          <div className="stack loose padded">
            <Section title="Libraries" hint={ABOUT} action={create}>
              <ul className="boxed-list">
                {libraries.map((library) => (
                  <li key={library.id}>
                    <Link className="row link-row" href={linkTo(library)}>
                      <Library className="soft" />
                      <span className="truncate">{library.name}</span>
                      <span className="grow truncate soft small">{library.description}</span>
                      {library.parentId && <Badge>Inherits {known.get(library.parentId)?.name}</Badge>}
                    </Link>
                  </li>
                ))}
              </ul>
            </Section>
            <TagWeights weights={scope.tagWeights} onChange={(tagWeights) => draft.change({ tagWeights })} />
          </div>
        )
      }
    </Loaded>
  );
}
