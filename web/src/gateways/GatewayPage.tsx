import { navigate } from "wouter/use-browser-location";
import { updateThing } from "../api/things";
import type { Gateway } from "../api/types";
import { useDraft, type Draft } from "../drafts/useDraft";
import { environmentIdsOf } from "../environments/slots";
import { useEnvironments, type Environments } from "../environments/useEnvironments";
import { scopesInReach } from "../names/fixes";
import { useNamesFrom } from "../names/names";
import { NamesProvider } from "../names/NamesProvider";
import { useAncestors } from "../things/ancestors";
import { linkTo } from "../things/kinds";
import { PageHeader } from "../things/PageHeader";
import { Tabs, type Tab } from "../ui/Tabs";
import { VersionsTab } from "../versions/VersionsTab";
import { GatewayOverview } from "./GatewayOverview";
import { GatewaySettings } from "./GatewaySettings";
import { useGatewayPreview } from "./ownReach";

interface TabProps {
  draft: Draft<Gateway>;
  environments: Environments;
}

const tabs: Tab<TabProps>[] = [
  {
    id: "overview",
    title: "Overview",
    // Callers meet what is saved, so unsaved edits have no part in it.
    Panel: ({ draft, environments }) => <GatewayOverview gateway={draft.saved} environments={environments} />,
  },
  { id: "versions", title: "Versions", Panel: ({ draft }) => <VersionsTab saved={draft.saved} /> },
  { id: "settings", title: "Settings", Panel: GatewaySettings },
];

export function GatewayPage({ saved, tab }: { saved: Gateway; tab?: string }) {
  const draft = useDraft(saved, updateThing);
  const ancestors = useAncestors(draft.value);
  const environments = useEnvironments(saved.workspaceId, saved.projectId);
  const selected = environmentIdsOf(draft.value);
  const preview = useGatewayPreview(draft.value);
  const names = useNamesFrom(preview);
  const fixes = {
    scopes: scopesInReach(saved, ancestors, environments, selected),
    things: [draft.value, ...ancestors],
  };

  return (
    <NamesProvider names={names} fixes={fixes}>
      <PageHeader draft={draft} />
      <Tabs
        label="Parts of the gateway"
        tabs={tabs}
        props={{ draft, environments }}
        value={tab}
        onChange={(id) => navigate(linkTo(saved, id), { replace: true })}
      />
    </NamesProvider>
  );
}
