import type { ComponentType } from "react";
import type { Kind, Scope } from "../api/types";
import type { Draft } from "../drafts/useDraft";
import type { Environments } from "../environments/useEnvironments";
import { countScripts } from "../scripts/count";
import { lazyPart } from "../ui/lazy";
import { Overview } from "./Overview";
import type { ScopeSection } from "./sections";

const AuditLog = lazyPart(() => import("../team/AuditLog"), "AuditLog");
const AuthEditor = lazyPart(() => import("../auth/AuthEditor"), "AuthEditor");
const BinTab = lazyPart(() => import("../bin/BinTab"), "BinTab");
const CompareTab = lazyPart(() => import("../environments/CompareTab"), "CompareTab");
const History = lazyPart(() => import("../history/History"), "History");
const LibrariesTab = lazyPart(() => import("../libraries/LibrariesTab"), "LibrariesTab");
const LibraryValues = lazyPart(() => import("../libraries/LibraryValues"), "LibraryValues");
const MembersTab = lazyPart(() => import("../team/MembersTab"), "MembersTab");
const MyValues = lazyPart(() => import("../outputs/MyValues"), "MyValues");
const ProjectValues = lazyPart(() => import("../libraries/ProjectValues"), "ProjectValues");
const ReleasesTab = lazyPart(() => import("../releases/ReleasesTab"), "ReleasesTab");
const RunsTab = lazyPart(() => import("../runs/RunsTab"), "RunsTab");
const ScriptsEditor = lazyPart(() => import("../scripts/ScriptsEditor"), "ScriptsEditor");
const SettingsTab = lazyPart(() => import("./SettingsTab"), "SettingsTab");
const SharedHeaders = lazyPart(() => import("../headers/SharedHeaders"), "SharedHeaders");
const StoresTab = lazyPart(() => import("../stores/StoresTab"), "StoresTab");
const Tokens = lazyPart(() => import("../team/Tokens"), "Tokens");
const VariablesTable = lazyPart(() => import("../variables/VariablesTable"), "VariablesTable");
const VersionsTab = lazyPart(() => import("../versions/VersionsTab"), "VersionsTab");

export interface ScopeProps<Of extends Kind = Scope["kind"]> {
  /** With its unsaved edits. */
  scope: Extract<Scope, { kind: Of }>;
  draft: Draft<Scope>;
  environments: Environments;
  /** The user has limits in this workspace. */
  isLimited: boolean;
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

function ValuesTab({ scope, ...props }: ScopeProps<"project" | "library">) {
  if (scope.kind === "project") return <ProjectValues scope={scope} {...props} />;
  return <LibraryValues scope={scope} {...props} />;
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

/** By the id of a section. sections.ts gives each only to the kinds of scope that its panel takes. */
const panels = {
  overview: Overview,
  variables: VariablesTab,
  environments: ({ scope }: ScopeProps<"workspace" | "project">) => <CompareTab owner={scope} />,
  values: ValuesTab,
  libraries: LibrariesTab,
  releases: ReleasesTab,
  stores: StoresTab,
  auth: AuthTab,
  headers: SharedHeaders,
  scripts: ScriptsTab,
  "my-values": MyValues,
  history: ({ scope, environments }: ScopeProps<"project">) => <History owner={scope} environments={environments} />,
  runs: RunsTab,
  members: MembersTab,
  tokens: ({ scope }: ScopeProps) => <Tokens workspaceId={scope.id} />,
  audit: ({ scope }: ScopeProps) => <AuditLog workspaceId={scope.id} />,
  settings: SettingsTab,
  versions: ({ draft }: ScopeProps) => <VersionsTab saved={draft.saved} />,
  bin: BinTab,
};

export type SectionId = keyof typeof panels;

export function panelOf(section: ScopeSection, props: ScopeProps) {
  const Panel = panels[section.id] as ComponentType<ScopeProps>;
  return <Panel {...props} />;
}

/** The count beside a section's title. */
export function badgeOf(section: ScopeSection, scope: Scope) {
  if (section.id === "headers" && "headers" in scope) {
    return scope.headers?.filter(({ enabled }) => enabled).length ?? 0;
  }
  return section.id === "scripts" && "scripts" in scope ? countScripts(scope.scripts) : 0;
}
