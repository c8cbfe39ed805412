import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { scopePreviewQuery } from "../api/previews";
import { updateThing } from "../api/things";
import type { EnvironmentIds, Scope } from "../api/types";
import { useDraft } from "../drafts/useDraft";
import { EnvironmentControl } from "../environments/EnvironmentControl";
import { useEnvironments } from "../environments/useEnvironments";
import { FolderAboveReach } from "../limits/FolderAboveReach";
import { isAboveReach, useOwnLimits } from "../limits/own";
import { scopesInReach } from "../names/fixes";
import { useNamesFrom } from "../names/names";
import { NamesProvider } from "../names/NamesProvider";
import { useMay } from "../team/permissions";
import { useAncestors } from "../things/ancestors";
import { PageHeader } from "../things/PageHeader";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import { ScopeTabs } from "./ScopeTabs";

const RunDialog = lazyDialog(() => import("../runs/RunDialog"), "RunDialog");

/** An environment's own page is seen with that environment selected. */
function selecting(scope: Scope): Partial<EnvironmentIds> {
  if (scope.kind !== "environment") return {};
  return scope.projectId ? { projectEnvironmentId: scope.id } : { workspaceEnvironmentId: scope.id };
}

/** The page of anything that is not a request. */
export function ScopePage({ saved, tab }: { saved: Scope; tab?: string }) {
  const draft = useDraft(saved, updateThing);
  const ancestors = useAncestors(saved);
  const environments = useEnvironments(saved.workspaceId, saved.projectId);
  const mayRun = useMay("runner");
  const inUse = { ...environments.inUse(), ...selecting(saved) };
  const limits = useOwnLimits();
  const isNameOnly = isAboveReach(saved, ancestors, limits);
  const preview = useQuery({ ...scopePreviewQuery(saved.id, inUse), enabled: !isNameOnly });
  const names = useNamesFrom(preview.data, { library: saved.kind === "library" });
  const fixes = { scopes: scopesInReach(saved, ancestors, environments, inUse), things: [draft.value, ...ancestors] };
  const props = { scope: draft.value, draft, environments, isLimited: limits !== undefined };

  return (
    <NamesProvider names={names} fixes={fixes}>
      <PageHeader draft={draft}>
        {saved.kind === "project" && <EnvironmentControl environments={environments} />}
        {(saved.kind === "project" || saved.kind === "folder") && mayRun && (
          <Button icon={Play} onClick={() => openDialog(<RunDialog target={saved} />)}>
            Run
          </Button>
        )}
      </PageHeader>
      {isNameOnly && saved.kind === "folder" ? (
        <FolderAboveReach {...props} scope={saved} />
      ) : (
        <ScopeTabs {...props} linked={tab} />
      )}
    </NamesProvider>
  );
}
