import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { libraryValuesQuery } from "../api/values";
import { useIsLimited } from "../limits/own";
import type { ScopeProps } from "../scope/panels";
import { Section } from "../ui/Section";
import { TagPicker } from "./TagPicker";
import { tagsInReach } from "./tags";
import { Winners } from "./Winners";

export function LibraryValues({ scope }: ScopeProps<"library">) {
  const [tags, setTags] = useState<string[]>([]);
  const query = useQuery(libraryValuesQuery([scope.id], tags));
  const isLimited = useIsLimited();
  return (
    <div className="stack padded">
      {!isLimited && (
        <Section
          title="Ask for tags"
          hint="A value of this library or its parents competes only if every tag on it is asked for."
        >
          <div className="stack tight panel">
            {query.data && (
              <TagPicker known={tagsInReach(query.data.variables ?? [])} value={tags} onChange={setTags} />
            )}
          </div>
        </Section>
      )}
      <Winners query={query} />
    </div>
  );
}
