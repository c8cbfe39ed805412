import { useQuery } from "@tanstack/react-query";
import { Tags } from "lucide-react";
import { useState } from "react";
import { releasesQuery } from "../api/releases";
import type { Preview } from "../api/types";
import { useIsLimited } from "../limits/own";
import { ReleaseField } from "../releases/ReleaseField";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Field } from "../ui/fields";
import { lazyPart } from "../ui/lazy";
import type { Action } from "../ui/Menu";
import { useAsked, useAskedStore, useIsReleaseDeleted, type Asked } from "./asked";
import { tagsInReach } from "./tags";

const TagPicker = lazyPart(() => import("./TagPicker"), "TagPicker");

const TITLE = "Tags and release";

interface AskedDialogProps {
  projectId: string;
  knownTags: string[];
  hasReleases: boolean;
  initial: Asked;
}

function AskedDialog({ projectId, knownTags, hasReleases, initial }: AskedDialogProps) {
  const [asked, setAsked] = useState(initial);
  return (
    <FormDialog title={TITLE} submitLabel="Use" onSubmit={() => useAskedStore.setState({ [projectId]: asked })}>
      <p className="soft">For your own sends and runs in this project, until you reload the page.</p>
      {knownTags.length + initial.tags.length > 0 && (
        <Field label="Tags, beside those of the environments">
          <TagPicker known={knownTags} value={asked.tags} onChange={(tags) => setAsked({ ...asked, tags })} />
        </Field>
      )}
      {hasReleases && (
        <ReleaseField
          projectId={projectId}
          value={asked.releaseId ?? ""}
          onChange={(id) => setAsked({ ...asked, releaseId: id || undefined })}
        />
      )}
    </FormDialog>
  );
}

interface AskedChoice {
  /** The release and the tags that are asked for, in words. */
  chosen: string[];
  change: Action;
}

/** There is a choice only in a project that has tagged values or releases, and only for a user without limits. */
export function useAskedChoice(projectId: string, preview: Preview | undefined): AskedChoice | undefined {
  const asked = useAsked(projectId);
  const isLimited = useIsLimited();
  const isDeleted = useIsReleaseDeleted(projectId);
  const releases = useQuery({ ...releasesQuery(projectId), enabled: !isLimited }).data ?? [];
  const knownTags = tagsInReach(preview?.variables ?? []);

  const version = isDeleted ? "Deleted release" : releases.find(({ id }) => id === asked.releaseId)?.version;
  const chosen = version ? [version, ...asked.tags] : asked.tags;
  if (isLimited || chosen.length + knownTags.length + releases.length === 0) return undefined;

  const hasReleases = releases.length > 0 || isDeleted;
  const dialog = <AskedDialog projectId={projectId} knownTags={knownTags} hasReleases={hasReleases} initial={asked} />;
  return { chosen, change: { label: TITLE, icon: Tags, run: () => openDialog(dialog) } };
}
