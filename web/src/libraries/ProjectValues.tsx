import { useQuery } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { projectValuesQuery } from "../api/values";
import { EnvironmentFields } from "../environments/EnvironmentFields";
import { slots } from "../environments/slots";
import { useIsLimited } from "../limits/own";
import { ReleaseField } from "../releases/ReleaseField";
import type { ScopeProps } from "../scope/panels";
import { Chips } from "../ui/Chips";
import { ReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";
import { LinkedLibraries } from "./LinkedLibraries";
import { TagPicker } from "./TagPicker";
import { sameTag, tagsInReach, tagsOf } from "./tags";
import { Winners } from "./Winners";

export function ProjectValues({ scope, environments }: ScopeProps<"project">) {
  const [search] = useSearchParams();
  const isLimited = useIsLimited();
  const inUse = environments.inUse();
  // A choice made here lasts until the page's own control chooses anew.
  const [own, setOwn] = useState({ insteadOf: inUse, chosen: inUse });
  if (!equal(own.insteadOf, inUse)) setOwn({ insteadOf: inUse, chosen: inUse });
  const under = own.chosen;
  const [releaseId, setReleaseId] = useState(search.get("release") ?? "");
  const [tags, setTags] = useState<string[]>([]);
  const query = useQuery(projectValuesQuery(scope.id, under, releaseId, tags));

  // A release has its own copy of the environments' tags, which may differ from today's.
  const selected = releaseId
    ? []
    : slots.flatMap((slot) => environments.lists[slot].filter(({ id }) => id === under[slot]));
  const carried = tagsOf(selected);
  const known = tagsInReach(query.data?.variables ?? []).filter((tag) => !carried.some((each) => sameTag(each, tag)));

  return (
    <div className="stack padded">
      <LinkedLibraries project={scope} />
      <Section title="Resolve under" hint="What a pipeline would get. Choosing here changes no request.">
        <div className="stack tight panel">
          <div className="columns">
            <ReadOnly value={false}>
              <EnvironmentFields
                environments={environments}
                value={under}
                onChange={(chosen) => setOwn({ ...own, chosen })}
              />
              {!isLimited && <ReleaseField projectId={scope.id} value={releaseId} onChange={setReleaseId} />}
            </ReadOnly>
          </div>
          {carried.length > 0 && (
            <div className="row wrap">
              <span className="soft small">The environments ask for</span>
              <Chips items={carried} />
            </div>
          )}
          {!isLimited && known.length + tags.length > 0 && <TagPicker known={known} value={tags} onChange={setTags} />}
        </div>
      </Section>
      <Winners query={query} />
    </div>
  );
}
