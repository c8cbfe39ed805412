import { useQuery } from "@tanstack/react-query";
import { followedSpecQuery } from "../api/specs";
import type { FollowedSpec, Project } from "../api/types";
import { SourceFields, type SourceWords } from "../transfer/SourceFields";
import { useSources, type Given } from "../transfer/useSources";
import { FormDialog, openDialog } from "../ui/dialogs";
import { formatTime } from "../ui/format";
import { compareAndReview } from "./ReviewDialog";

const words: SourceWords = {
  ways: { files: "A file", url: "A URL", text: "Text" },
  formats: "OpenAPI or Swagger, as JSON or YAML",
  textLabel: "Text of the spec",
  textPlaceholder: "openapi: 3.1.0",
};

/** The last address stands in until the user gives something else. */
const suggestionOf = (followed?: FollowedSpec): Partial<Given> =>
  followed?.url ? { way: "url", url: followed.url } : {};

export function UpdateDialog({ project, given }: { project: Project; given?: Given }) {
  const followed = useQuery(followedSpecQuery(project.id)).data;
  const picking = useSources({ suggested: given ?? suggestionOf(followed), takesSeveral: false });
  const [source] = picking.sources;
  const back = () => openDialog(<UpdateDialog project={project} given={picking.given} />);

  return (
    <FormDialog
      title={`Update “${project.name}” from a spec`}
      submitLabel="Compare"
      disabled={!source || picking.isReading}
      onSubmit={() => source && compareAndReview(project, source, back)}
    >
      <p className="soft">
        You see what would change before anything does. Names, values, tests and scripts that people gave stay.
      </p>
      <SourceFields sources={picking} words={words} />
      {followed?.syncedAt && <p className="soft small">Last read from a spec on {formatTime(followed.syncedAt)}.</p>}
    </FormDialog>
  );
}
