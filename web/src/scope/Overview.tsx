import { Archive, Plus } from "lucide-react";
import { useMemo, useState } from "react";
import { Link } from "wouter";
import { GatewayList } from "../gateways/GatewayList";
import { createActionsFor } from "../things/actions";
import { isDeprecated, kindIcons, linkTo } from "../things/kinds";
import { ThingIcon } from "../things/ThingIcon";
import { groupByParent, useThings } from "../things/useThings";
import { ImportButton } from "../transfer/openImport";
import { Button } from "../ui/Button";
import { Badge, EmptyState, ErrorNotice, Loading } from "../ui/feedback";
import { Section } from "../ui/Section";
import type { ScopeProps } from "./tabs";

const PAGE = 100;

const nextSteps = {
  workspace:
    "A project holds the requests for one API, with its environments and history. Import makes one from a Postman collection, an OpenAPI document and more.",
  project: "Add a request, then use {{names}} in it for whatever differs between environments.",
  folder: "Add a request here, or drag one in from the tree.",
};

type OverviewProps = ScopeProps<"workspace" | "project" | "folder">;

function Contents({ scope }: OverviewProps) {
  const { things, pending, error } = useThings((projectId) => projectId === scope.projectId);
  const contents = useMemo(() => groupByParent(things).get(scope.id) ?? [], [things, scope.id]);
  const [limit, setLimit] = useState(PAGE);
  const buttons = createActionsFor(scope).map(({ label, run }, index) => (
    <Button
      key={label}
      icon={Plus}
      variant={index === 0 && contents.length === 0 ? "primary" : undefined}
      onClick={run}
    >
      {label}
    </Button>
  ));

  if (pending) return <Loading />;
  if (contents.length === 0 && !error) {
    const ways = buttons.length > 0 && (
      <>
        {buttons[0]}
        {scope.kind !== "folder" && <ImportButton into={scope.id} />}
      </>
    );
    return (
      <EmptyState icon={kindIcons[scope.kind]} title={`This ${scope.kind} is empty`} action={ways}>
        {ways && nextSteps[scope.kind]}
      </EmptyState>
    );
  }
  return (
    <div className="stack padded">
      {scope.description && <p className="description">{scope.description}</p>}
      <ErrorNotice error={error} />
      <Section title={scope.kind === "workspace" ? "Projects" : "Contents"} action={buttons}>
        <ul className="boxed-list">
          {contents.slice(0, limit).map((thing) => (
            <li key={thing.id}>
              <Link className="row link-row" href={linkTo(thing)}>
                <ThingIcon thing={thing} />
                <span className="truncate">{thing.name}</span>
                {isDeprecated(thing) && <Badge icon={Archive}>Deprecated</Badge>}
                <span className="grow truncate soft small">
                  {thing.kind === "request" ? <code>{thing.url}</code> : thing.description}
                </span>
              </Link>
            </li>
          ))}
        </ul>
        {contents.length > limit && (
          <Button onClick={() => setLimit(limit + PAGE)}>Show more ({contents.length - limit} left)</Button>
        )}
      </Section>
    </div>
  );
}

export function Overview(props: OverviewProps) {
  const { scope } = props;
  return (
    <>
      <Contents {...props} />
      {scope.kind !== "workspace" && <GatewayList owner={scope} />}
    </>
  );
}
