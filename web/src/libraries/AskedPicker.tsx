import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Tags } from "lucide-react";
import { use, useState } from "react";
import { releasesQuery } from "../api/releases";
import { NamesContext } from "../names/names";
import { ReleaseField } from "../releases/ReleaseField";
import { Button } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Field } from "../ui/fields";
import { useAsked, useAskedStore, useIsReleaseDeleted, type Asked } from "./asked";
import { TagPicker } from "./TagPicker";
import { tagsInReach } from "./tags";

const TITLE = "Tags and release";

function AskedDialog({ projectId, known, initial }: { projectId: string; known: string[]; initial: Asked }) {
  const [asked, setAsked] = useState(initial);
  return (
    <FormDialog title={TITLE} submitLabel="Use" onSubmit={() => useAskedStore.setState({ [projectId]: asked })}>
      <p className="soft">For your own sends and runs in this project, until you reload the page.</p>
      <Field label="Tags, beside those of the environments">
        <TagPicker known={known} value={asked.tags} onChange={(tags) => setAsked({ ...asked, tags })} />
      </Field>
      <ReleaseField
        projectId={projectId}
        value={asked.releaseId ?? ""}
        onChange={(id) => setAsked({ ...asked, releaseId: id || undefined })}
      />
    </FormDialog>
  );
}

/** Stands beside the environment pickers, in a project that has tagged values or releases. */
export function AskedPicker({ projectId }: { projectId: string }) {
  const asked = useAsked(projectId);
  const releases = useQuery(releasesQuery(projectId)).data ?? [];
  const known = tagsInReach([...(use(NamesContext)?.variables.values() ?? [])]);
  const isDeleted = useIsReleaseDeleted(projectId);
  const version = isDeleted ? "Deleted release" : releases.find(({ id }) => id === asked.releaseId)?.version;
  const chosen = [...(version ? [version] : []), ...asked.tags].join(", ");
  if (!chosen && known.length + releases.length === 0) return null;
  const label = `${TITLE}: ${chosen || "none"}`;
  return (
    <Button
      small
      icon={Tags}
      className={clsx("environment-picker asked-picker", { switched: chosen })}
      aria-label={label}
      title={label}
      onClick={() => openDialog(<AskedDialog projectId={projectId} known={known} initial={asked} />)}
    >
      {chosen && <span className="truncate">{chosen}</span>}
    </Button>
  );
}
