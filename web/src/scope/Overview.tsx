import { Archive, ChevronDown, Plus } from "lucide-react";
import { useMemo } from "react";
import { Link } from "wouter";
import type { Thing } from "../api/types";
import { Description } from "../docs/Description";
import { GatewayList } from "../gateways/GatewayList";
import { summaryOf } from "../markdown/summary";
import { createActionsFor } from "../things/actions";
import { groupByParent } from "../things/children";
import { isDeprecated, kindIcons, linkTo } from "../things/kinds";
import { ThingIcon } from "../things/ThingIcon";
import { useThings } from "../things/useThings";
import { ImportButton } from "../transfer/openImport";
import { Button } from "../ui/Button";
import { Badge, EmptyState, ErrorNotice, Loading } from "../ui/feedback";
import { LongList } from "../ui/LongList";
import { Menu, MenuActions } from "../ui/Menu";
import { Section } from "../ui/Section";
import type { ScopeProps } from "./panels";

const nextSteps = {
  workspace:
    "A project holds the requests for one API, with its environments and history. Import makes one from a Postman collection, an OpenAPI document and more.",
  project: "Add a request, then use {{names}} in it for whatever differs between environments.",
  folder: "Add a request here, or drag one in from the tree.",
};

type OverviewProps = ScopeProps<"workspace" | "project" | "folder">;

function ContentsRow({ thing }: { thing: Thing }) {
  return (
    <Link className="row link-row" href={linkTo(thing)}>
      <ThingIcon thing={thing} />
      <span className="truncate">{thing.name}</span>
      {isDeprecated(thing) && <Badge icon={Archive}>Deprecated</Badge>}
      <span className="grow truncate soft small">
        {thing.kind === "request" ? <code>{thing.url}</code> : summaryOf(thing.description)}
      </span>
    </Link>
  );
}

function Contents({ scope }: OverviewProps) {
  const { things, pending, error } = useThings((projectId) => projectId === scope.projectId);
  const contents = useMemo(() => groupByParent(things).get(scope.id) ?? [], [things, scope.id]);
  const creations = createActionsFor(scope);
  const [likeliest] = creations;

  if (pending) return <Loading />;
  if (contents.length === 0 && !error) {
    const ways = likeliest && (
      <>
        <Button icon={Plus} variant="primary" onClick={likeliest.run}>
          {likeliest.label}
        </Button>
        {scope.kind !== "folder" && <ImportButton into={scope.id} />}
      </>
    );
    return (
      <EmptyState icon={kindIcons[scope.kind]} title={`This ${scope.kind} is empty`} action={ways}>
        {ways && nextSteps[scope.kind]}
      </EmptyState>
    );
  }

  const newButton = (
    <Button small icon={Plus}>
      New <ChevronDown />
    </Button>
  );
  const newMenu = likeliest && (
    <Menu trigger={newButton}>
      <MenuActions groups={[creations]} />
    </Menu>
  );
  return (
    <Section title={scope.kind === "workspace" ? "Projects" : "Contents"} action={newMenu}>
      <ErrorNotice error={error} />
      <LongList items={contents}>
        {(thing) => (
          <li key={thing.id}>
            <ContentsRow thing={thing} />
          </li>
        )}
      </LongList>
    </Section>
  );
}

export function Overview(props: OverviewProps) {
  const { scope, draft } = props;
  return (
    <div className="overview padded">
      <div className="overview-columns">
        <Description
          title="About"
          text={scope.description}
          isUnsaved={"description" in draft.changes}
          onChange={(description) => draft.change({ description })}
        />
        <div className="stack loose">
          <Contents {...props} />
          {scope.kind !== "workspace" && <GatewayList owner={scope} />}
        </div>
      </div>
    </div>
  );
}
