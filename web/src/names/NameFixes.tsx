import { ArrowRight, Plus, Timer, WandSparkles } from "lucide-react";
import { use } from "react";
import { Link } from "wouter";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { useReadOnly } from "../ui/readOnly";
import { defineVariable } from "../variables/VariableDialog";
import { FixesContext, type Fixes } from "./fixes";
import { NamesContext } from "./names";

interface NameFixesProps {
  name: string;
  /** Used in place of the page's own. */
  replacer?: Fixes["replacer"];
  /** Called before any of the fixes. */
  onChosen?: () => void;
}

/** The buttons that mend an unresolved name. */
export function NameFixes({ name, replacer, onChosen }: NameFixesProps) {
  const { scopes, override, ...page } = use(FixesContext);
  const suggestion = use(NamesContext)?.unresolved.get(name)?.suggestion;
  const readOnly = useReadOnly();
  const replace = suggestion && suggestion !== name ? (replacer ?? page.replacer)?.(name, suggestion) : undefined;
  const capturer = page.capturer?.(name);
  const definable = !name.startsWith("$");
  const choose = (fix: () => void) => () => {
    onChosen?.();
    fix();
  };

  return (
    <div className="row wrap">
      {replace && !readOnly && (
        <Button small icon={WandSparkles} onClick={choose(replace)}>
          Use <code>{suggestion}</code>
        </Button>
      )}
      {capturer && (
        <Link className="button small capturer" href={linkTo(capturer)}>
          <ArrowRight />
          <span className="truncate">Send “{capturer.name}” first</span>
        </Link>
      )}
      {definable && !readOnly && (
        <Button small icon={Plus} onClick={choose(() => defineVariable({ name }, scopes))}>
          Define
        </Button>
      )}
      {definable && override && (
        <Button small icon={Timer} onClick={choose(() => override(name))}>
          Override once
        </Button>
      )}
    </div>
  );
}
