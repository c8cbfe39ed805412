import { useQuery } from "@tanstack/react-query";
import { createContext, useMemo } from "react";
import { generatedNamesQuery } from "../api/previews";
import type { Level, ResolvedVariable, Unresolved } from "../api/types";

/** What the server's preview says about each name. The client looks names up here and resolves nothing. */
export interface Names {
  variables: ReadonlyMap<string, ResolvedVariable>;
  unresolved: ReadonlyMap<string, Unresolved>;
  generated: string[];
  /** The page is a library's, where no tags are asked for and values have more spellings. */
  library: boolean;
  /** They are those that an open WebSocket began with, and no change reaches them. */
  areKept?: boolean;
}

/** Absent until the first preview arrives. */
export const NamesContext = createContext<Names | undefined>(undefined);

export function useNamesFrom(
  preview: { variables: ResolvedVariable[]; unresolved?: Unresolved[] } | undefined,
  { library = false } = {},
) {
  const generated = useQuery(generatedNamesQuery).data;
  const { variables, unresolved } = preview ?? {};
  return useMemo((): Names | undefined => {
    if (!variables || !generated) return undefined;
    return {
      variables: new Map(variables.map((variable) => [variable.name, variable])),
      unresolved: new Map(unresolved?.map((item) => [item.name, item])),
      generated,
      library,
    };
  }, [variables, unresolved, generated, library]);
}

export type NameState =
  | "pending"
  | "resolved"
  | "secret"
  | "emptySecret"
  | "generated"
  | "release"
  | "requestPart"
  | "tagged"
  | "text"
  | "unresolved";

export function stateOf(name: string, names: Names | undefined): NameState {
  if (!names) return "pending";
  if (names.generated.includes(name)) return "generated";
  if (name.startsWith("$release.") && !names.unresolved.has(name)) return "release";
  if (name.startsWith("$request.") && !names.unresolved.has(name)) return "requestPart";
  if (name.startsWith("@[")) return "text";
  const variable = names.variables.get(name);
  if (names.library && variable?.origin === null && variable.definitions.some(({ enabled }) => enabled)) {
    return "tagged";
  }
  if (!variable?.origin || variable.error) return "unresolved";
  if (variable.empty) return "emptySecret";
  return variable.secret ? "secret" : "resolved";
}

export const levelTitles: Record<Level, string> = {
  override: "Override",
  request: "Request",
  output: "My values",
  projectEnvironment: "Project environment",
  project: "Project",
  workspaceEnvironment: "Workspace environment",
  workspace: "Workspace",
};
