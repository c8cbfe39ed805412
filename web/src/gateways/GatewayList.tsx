import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { gatewaysQuery } from "../api/things";
import type { Folder, Project } from "../api/types";
import { linkTo } from "../things/kinds";
import { ThingIcon } from "../things/ThingIcon";
import { Section } from "../ui/Section";

/** All of a project's gateways, or those that use one folder. It takes no room while there are none. */
export function GatewayList({ owner }: { owner: Project | Folder }) {
  const all = useQuery(gatewaysQuery(owner.projectId)).data ?? [];
  const gateways = all.filter(({ folderId }) => owner.kind === "project" || folderId === owner.id);
  if (gateways.length === 0) return null;

  return (
    <Section title="Gateways" hint="Base URLs at which curl or an SDK uses this project's keys.">
      <ul className="boxed-list">
        {gateways.map((gateway) => (
          <li key={gateway.id}>
            <Link className="row link-row" href={linkTo(gateway)}>
              <ThingIcon thing={gateway} />
              <span className="truncate">{gateway.name}</span>
              <code className="grow truncate soft small">{gateway.url}</code>
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
