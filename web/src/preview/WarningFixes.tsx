import { useMutation } from "@tanstack/react-query";
import { ArrowRight, Hash, Lock } from "lucide-react";
import { Link } from "wouter";
import { secureCredentials } from "../api/things";
import type { ResolvedVariable, Warning } from "../api/types";
import type { RequestDraft } from "../request/edited";
import { linkToScope } from "../things/kinds";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/feedback";
import { EMPTY_SECRET, namesWarnedOf } from "./warnings";

/** Moves all of a request's plain credentials into secrets. Unsaved edits are saved with that. */
export function SecureCredentials({ draft }: { draft: RequestDraft }) {
  const secureSaved = useMutation({ mutationFn: () => secureCredentials(draft.saved, {}, draft.saved.revision) });

  function secure() {
    if (draft.dirty) {
      draft.saveThrough(secureCredentials);
      draft.save();
    } else {
      secureSaved.mutate();
    }
  }

  const busy = draft.saving || secureSaved.isPending;
  return (
    <>
      <div className="row">
        <Button small icon={Lock} busy={busy} disabled={busy || Boolean(draft.obstacle)} onClick={secure}>
          {draft.dirty ? "Save and make secret" : "Make secret"}
        </Button>
      </div>
      <ErrorNotice error={secureSaved.error} />
    </>
  );
}

/** Leads to the table in which each empty secret that the request uses is defined. */
export function FillEmptySecrets({ variables, warnings }: { variables: ResolvedVariable[]; warnings: Warning[] }) {
  const empty = namesWarnedOf(warnings, EMPTY_SECRET);
  const links = [];
  for (const { name, origin } of variables) {
    if (!empty.includes(name) || !origin?.scopeId) continue;
    links.push(
      <Link key={name} className="button small" href={linkToScope(origin.scopeId, "variables")}>
        <ArrowRight /> Fill in <code>{name}</code>
      </Link>,
    );
  }
  return links.length > 0 && <div className="row wrap">{links}</div>;
}

export function EncodeHash({ draft }: { draft: RequestDraft }) {
  return (
    <div className="row">
      <Button small icon={Hash} onClick={() => draft.change({ url: draft.value.url.replaceAll("#", "%23") })}>
        Send it, as %23
      </Button>
    </div>
  );
}
