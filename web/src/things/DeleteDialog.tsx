import { useQuery } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { collectionOf, deleteThing, usageQuery } from "../api/things";
import type { Thing, Usage } from "../api/types";
import { AffectedReleases } from "../releases/AffectedReleases";
import { FormDialog } from "../ui/dialogs";
import { Loaded, Notice } from "../ui/feedback";
import { count, formatList } from "../ui/format";
import { linkTo, parentOf } from "./kinds";
import { usePlace } from "./place";

const NAMES_SHOWN = 8;

function Consequences({ thing, usage }: { thing: Thing; usage: Usage }) {
  const contents = Object.entries({
    project: usage.projects,
    environment: usage.environments,
    folder: usage.folders,
    request: usage.requests,
    variable: usage.variables,
    output: usage.outputs,
    "history record": usage.executions,
  }).flatMap(([noun, amount]) => (amount > 0 ? [count(amount, noun)] : []));
  const { selectedBy } = usage;

  return (
    <>
      <p>
        {contents.length > 0 && (
          <>
            This also deletes <strong>{formatList(contents)}</strong>.{" "}
          </>
        )}
        {(thing.kind === "request" || thing.kind === "folder") && "History stays in the project. "}
        {thing.kind === "library" && "Projects that link it lose its values. "}
        It cannot be undone.
      </p>
      {selectedBy.length > 0 && (
        <Notice tone="warn" title={`Selected by ${count(selectedBy.length, "request")}, which will be left without it`}>
          <ul className="bullets">
            {selectedBy.slice(0, NAMES_SHOWN).map(({ id, name }) => (
              <li key={id}>{name}</li>
            ))}
            {selectedBy.length > NAMES_SHOWN && <li>and {selectedBy.length - NAMES_SHOWN} more</li>}
          </ul>
        </Notice>
      )}
      <AffectedReleases releases={usage.brokenReleases} effect="delete" />
    </>
  );
}

function leave(thing: Thing) {
  const place = usePlace.getState();
  if (place.thing?.id !== thing.id && !place.ancestorIds.includes(thing.id)) return;
  const parent = parentOf(thing);
  const listed = thing.kind === "environment" || thing.kind === "library";
  navigate(parent ? linkTo(parent, listed ? collectionOf(thing.kind) : undefined) : "/", { replace: true });
}

export function DeleteDialog({ thing }: { thing: Thing }) {
  const usage = useQuery(usageQuery(thing.id));
  return (
    <FormDialog
      danger
      title={`Delete the ${thing.kind} “${thing.name}”?`}
      submitLabel="Delete"
      disabled={!usage.data}
      onSubmit={() => deleteThing(thing, () => leave(thing))}
    >
      <Loaded query={usage}>{(data) => <Consequences thing={thing} usage={data} />}</Loaded>
    </FormDialog>
  );
}
