import type { Kind, Role, Scope } from "../api/types";
import { AuthEditor } from "../auth/AuthEditor";
import { BinTab } from "../bin/BinTab";
import { CookiesTab } from "../cookies/CookiesTab";
import { CompareTab } from "../environments/CompareTab";
import type { Environments } from "../environments/useEnvironments";
import { History } from "../history/History";
import { LibrariesTab } from "../libraries/LibrariesTab";
import { LibraryValues } from "../libraries/LibraryValues";
import { ProjectValues } from "../libraries/ProjectValues";
import { Outputs } from "../outputs/Outputs";
import { ReleasesTab } from "../releases/ReleasesTab";
import { RunsTab } from "../runs/RunsTab";
import { countScripts, ScriptsEditor } from "../scripts/ScriptsEditor";
import { StoresTab } from "../stores/StoresTab";
import { AuditLog } from "../team/AuditLog";
import { MembersTab } from "../team/MembersTab";
import { may } from "../team/roles";
import { Tokens } from "../team/Tokens";
import type { Draft } from "../things/drafts";
import type { Tab } from "../ui/Tabs";
import { VariablesTable } from "../variables/VariablesTable";
import { VersionsTab } from "../versions/VersionsTab";
import { Overview } from "./Overview";
import { SettingsTab } from "./SettingsTab";

export interface ScopeProps<Of extends Kind = Scope["kind"]> {
  /** With its unsaved edits. */
  scope: Extract<Scope, { kind: Of }>;
  draft: Draft<Scope>;
  environments: Environments;
  /** The user has limits in this workspace. */
  isLimited: boolean;
}

/** A tab that only the pages of some `kinds` have, and perhaps only from some `role` up. */
function only<Of extends Kind>(kinds: Of[], tab: Tab<ScopeProps<Of>>, role?: Role) {
  return {
    ...tab,
    when: ({ scope }: ScopeProps) =>
      kinds.some((kind) => kind === scope.kind) && (!role || may(role, scope.workspaceId)),
  } as unknown as Tab<ScopeProps>;
}

function unlessLimited(tab: Tab<ScopeProps>): Tab<ScopeProps> {
  return { ...tab, when: (props) => !props.isLimited && (tab.when?.(props) ?? true) };
}

const reach: Record<Scope["kind"], string> = {
  workspace: "Every project in the workspace sees these, and any other definition wins over them.",
  library: "A name can have one value for each set of tags. {{name}}, @[name] and ${{ vars.name }} refer to others.",
  project: "Every request in the project sees these. A folder or a project environment wins over them.",
  folder: "Every request in the folder sees these. They win over the project's, and lose to a project environment.",
  environment: "These apply while this environment is selected.",
};

function VariablesTab({ scope }: ScopeProps) {
  return (
    <div className="padded">
      <VariablesTable scopeId={scope.id} hint={reach[scope.kind]} tagged={scope.kind === "library"} />
    </div>
  );
}

function AuthTab({ scope, draft }: ScopeProps<"project" | "folder">) {
  const inherited =
    scope.kind === "project"
      ? "Nothing is above a project, so requests send no auth unless they or a folder set one."
      : "Requests here use the auth of the nearest folder above that sets one, or else the project's.";
  return <AuthEditor auth={scope.auth} onChange={(auth) => draft.change({ auth })} inherited={inherited} />;
}

function ScriptsTab({ scope, draft }: ScopeProps<"project" | "folder">) {
  const order = `It runs for every request in the ${scope.kind}, before the request's own script.`;
  return <ScriptsEditor scripts={scope.scripts} order={order} onChange={(scripts) => draft.change({ scripts })} />;
}

/** The tabs of all but requests. A tab's id is the last part of its URL. */
export const scopeTabs: Tab<ScopeProps>[] = [
  only(["workspace", "project", "folder"], { id: "overview", title: "Overview", Panel: Overview }),
  { id: "variables", title: "Variables", Panel: VariablesTab },
  only(["workspace", "project"], {
    id: "environments",
    title: "Environments",
    Panel: ({ scope }) => <CompareTab owner={scope} />,
  }),
  only(["workspace"], { id: "libraries", title: "Libraries", Panel: LibrariesTab }),
  only(["workspace"], { id: "stores", title: "Secret stores", Panel: StoresTab }, "owner"),
  only(["workspace"], { id: "members", title: "Members", Panel: MembersTab }),
  only(
    ["workspace"],
    { id: "tokens", title: "Tokens", Panel: ({ scope }) => <Tokens workspaceId={scope.id} /> },
    "owner",
  ),
  only(
    ["workspace"],
    { id: "audit", title: "Audit log", Panel: ({ scope }) => <AuditLog workspaceId={scope.id} /> },
    "owner",
  ),
  only(["library"], { id: "values", title: "Values", Panel: LibraryValues }),
  only(["project"], { id: "values", title: "Values", Panel: ProjectValues }),
  unlessLimited(only(["project"], { id: "releases", title: "Releases", Panel: ReleasesTab })),
  only(["project", "folder"], { id: "auth", title: "Auth", Panel: AuthTab }),
  only(["project", "folder"], {
    id: "scripts",
    title: "Scripts",
    Panel: ScriptsTab,
    badge: ({ scope }) => countScripts(scope.scripts),
  }),
  only(["project"], { id: "runs", title: "Runs", Panel: RunsTab }),
  only(
    ["project"],
    {
      id: "outputs",
      title: "Outputs",
      Panel: ({ scope, environments }) => <Outputs projectId={scope.id} environments={environments} />,
    },
    "runner",
  ),
  only(["project"], { id: "cookies", title: "Cookies", Panel: CookiesTab }, "runner"),
  only(["project"], {
    id: "history",
    title: "History",
    Panel: ({ scope, environments }) => <History owner={scope} environments={environments} />,
  }),
  { id: "versions", title: "Versions", Panel: ({ draft }) => <VersionsTab saved={draft.saved} /> },
  only(["workspace"], { id: "bin", title: "Bin", Panel: BinTab }),
  { id: "settings", title: "Settings", Panel: SettingsTab },
];
