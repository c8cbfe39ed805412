import { ArrowRight, Layers, Plus, Power, Timer, WandSparkles } from "lucide-react";
import { use } from "react";
import { Link } from "wouter";
import type { Definition } from "../api/types";
import { readVariables, updateVariable } from "../api/variables";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import type { Action } from "../ui/Menu";
import { useReadOnly } from "../ui/readOnly";
import { attempt } from "../ui/toasts";
import { defineVariable } from "./defineVariable";
import { FixesContext, type Fixes } from "./fixes";
import { NamesContext } from "./names";
import { useDefiningEnvironments } from "./useDefiningEnvironments";

interface NameFixesProps {
  name: string;
  /** Used in place of the page's own. */
  replacer?: Fixes["replacer"];
  /** Called before any of the fixes. */
  onChosen?: () => void;
}

const MOST_ENVIRONMENTS_OFFERED = 3;

async function enable({ scopeId, variableId }: Definition) {
  const variable = (await readVariables(scopeId ?? "")).find(({ id }) => id === variableId);
  if (!variable) throw new Error("That definition has been deleted.");
  await updateVariable(variable, { enabled: true }, variable.revision);
}

/** The fixes that put an existing definition to use, and then those that make a new one. */
function useValueFixes(name: string, definitions: Definition[]) {
  const { selection, chooseTagsAndRelease, override, ...places } = use(FixesContext);
  const mayEdit = !useReadOnly();
  const defining = useDefiningEnvironments(name, selection);
  const actions: Action[] = [];

  const disabled = definitions.find(({ enabled, frozen, variableId }) => !enabled && !frozen && variableId);
  if (disabled && mayEdit) {
    actions.push({ label: `Enable it in ${disabled.scopeName}`, icon: Power, run: () => attempt(enable(disabled)) });
  }

  for (const { slot, environment } of defining.slice(0, MOST_ENVIRONMENTS_OFFERED)) {
    const run = () => selection?.environments.switchTo(slot, environment.id);
    actions.push({ label: `Switch to ${environment.name}`, icon: Layers, run });
  }

  const needsTagsOrRelease = name.startsWith("$release.") || definitions.some(({ tags }) => tags.length > 0);
  if (needsTagsOrRelease && chooseTagsAndRelease) actions.push(chooseTagsAndRelease);

  if (name.startsWith("$")) return actions;

  // A name that another environment defines is one that differs between environments.
  const ownEnvironmentId = defining[0] && selection?.inUse[defining[0].slot];
  const usualScopeId = ownEnvironmentId ?? places.usualScopeId;
  const scopes = mayEdit ? places.scopes : [];
  if (scopes.length > 0 || places.defineForMe) {
    actions.push({
      label: "Define",
      icon: Plus,
      run: () => defineVariable({ name }, { ...places, scopes, usualScopeId }),
    });
  }

  if (override) actions.push({ label: "Override once", icon: Timer, run: () => override(name) });
  return actions;
}

/** An enabled definition that needs no tags is idle only because one of the user's own values unsets it. */
const isUnset = (definitions: Definition[]) =>
  definitions.every(({ winner }) => !winner) && definitions.some(({ enabled, tags }) => enabled && tags.length === 0);

/** The buttons that mend an unresolved name. */
export function NameFixes({ name, replacer, onChosen }: NameFixesProps) {
  const page = use(FixesContext);
  const names = use(NamesContext);
  const readOnly = useReadOnly();
  const definitions = names?.variables.get(name)?.definitions ?? [];
  const actions = useValueFixes(name, definitions);

  const suggestion = names?.unresolved.get(name)?.suggestion;
  const replace = suggestion && suggestion !== name ? (replacer ?? page.replacer)?.(name, suggestion) : undefined;
  const capturer = page.capturer?.(name);
  const projectId = page.selection?.environments.ownerIds.projectEnvironmentId;
  const choose = (fix: () => void) => () => {
    onChosen?.();
    fix();
  };

  return (
    <div className="row wrap name-fixes">
      {replace && !readOnly && (
        <Button small icon={WandSparkles} onClick={choose(replace)}>
          Use <code>{suggestion}</code>
        </Button>
      )}
      {capturer && (
        <Link className="button small" href={linkTo(capturer)}>
          <ArrowRight />
          <span className="truncate">Send “{capturer.name}” first</span>
        </Link>
      )}
      {projectId && isUnset(definitions) && (
        <Link className="button small" href={linkTo({ kind: "project", id: projectId }, "my-values")}>
          <ArrowRight /> Open my values
        </Link>
      )}
      {actions.map(({ label, icon, run }) => (
        <Button key={label} small icon={icon} onClick={choose(run)}>
          <span className="truncate">{label}</span>
        </Button>
      ))}
    </div>
  );
}
