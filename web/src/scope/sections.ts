/** What the page of each kind of scope holds: a few tabs, each with one section or several. */

import type { Role, Scope } from "../api/types";
import { may } from "../team/permissions";
import type { SectionId } from "./panels";

/** Features that many workspaces never need. Their sections are listed only once they are used. */
export type Feature = "libraries" | "releases" | "stores";

export interface ScopeSection {
  /** The last part of its URL. */
  id: SectionId;
  title: string;
  /** The weakest role that sees it. */
  role?: Role;
  hiddenIfLimited?: boolean;
  feature?: Feature;
  /** What it is for, where it is offered to someone who has not used it. */
  about?: string;
  /** Earlier ids, whose links lead here. */
  formerIds?: string[];
}

export interface ScopeTab {
  title: string;
  /** The tab opens on the first. */
  sections: [ScopeSection, ...ScopeSection[]];
}

const alone = (section: ScopeSection): ScopeTab => ({ title: section.title, sections: [section] });

const overview = alone({ id: "overview", title: "Overview" });
const variables = alone({ id: "variables", title: "Variables" });
const environments: ScopeSection = { id: "environments", title: "Environments" };
const resolved: ScopeSection = { id: "values", title: "Resolved values" };

const defaults: ScopeTab = {
  title: "Auth & defaults",
  sections: [
    { id: "auth", title: "Auth" },
    { id: "headers", title: "Headers" },
    { id: "scripts", title: "Scripts" },
  ],
};

const settings: ScopeTab = {
  title: "Settings",
  sections: [
    { id: "settings", title: "General" },
    { id: "versions", title: "Versions" },
  ],
};

const libraries: ScopeSection = {
  id: "libraries",
  title: "Libraries",
  feature: "libraries",
  about: "Share values between projects, with one for each region or tenant.",
};

const stores: ScopeSection = {
  id: "stores",
  title: "Secret stores",
  role: "owner",
  feature: "stores",
  about: "Fetch secrets from Vault, AWS or Azure.",
};

const releases: ScopeSection = {
  id: "releases",
  title: "Releases",
  hiddenIfLimited: true,
  feature: "releases",
  about: "Freeze the project's values, to deploy them again as they were.",
};

const tabsByKind: Record<Scope["kind"], ScopeTab[]> = {
  workspace: [
    overview,
    {
      title: "Variables",
      sections: [{ id: "variables", title: "Workspace variables" }, environments, libraries, stores],
    },
    {
      title: "Team",
      sections: [
        { id: "members", title: "Members" },
        { id: "tokens", title: "Tokens", role: "owner" },
        { id: "audit", title: "Audit log", role: "owner" },
      ],
    },
    { ...settings, sections: [...settings.sections, { id: "bin", title: "Bin" }] },
  ],
  project: [
    overview,
    {
      title: "Variables",
      sections: [{ id: "variables", title: "Project variables" }, environments, resolved, releases],
    },
    defaults,
    alone({ id: "my-values", title: "My values", role: "runner", formerIds: ["outputs", "cookies"] }),
    {
      title: "History",
      sections: [
        { id: "history", title: "Sent requests" },
        { id: "runs", title: "Runs" },
      ],
    },
    settings,
  ],
  folder: [overview, variables, defaults, settings],
  library: [variables, alone(resolved), settings],
  environment: [variables, settings],
};

/** The tabs of `scope`, with only the sections that the user may see. */
export function tabsOf(scope: Scope, { isLimited }: { isLimited: boolean }): ScopeTab[] {
  function isAllowed({ role, hiddenIfLimited }: ScopeSection) {
    if (hiddenIfLimited && isLimited) return false;
    return !role || may(role, scope.workspaceId);
  }

  return tabsByKind[scope.kind].flatMap(({ title, sections }) => {
    const [first, ...others] = sections.filter(isAllowed);
    return first ? [{ title, sections: [first, ...others] }] : [];
  });
}

export const isLinkedBy = (section: ScopeSection, id: string | undefined) =>
  id !== undefined && (section.id === id || Boolean(section.formerIds?.includes(id)));
