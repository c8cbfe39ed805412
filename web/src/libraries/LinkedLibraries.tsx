import { useQuery } from "@tanstack/react-query";
import { Library as LibraryIcon, Link2 } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { librariesQuery, updateThing } from "../api/things";
import type { Library, Project } from "../api/types";
import { linkTo } from "../things/kinds";
import { Button } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { CheckField } from "../ui/fields";
import { useReadOnly } from "../ui/readOnly";
import { Section } from "../ui/Section";

function LinkDialog({ project, libraries }: { project: Project; libraries: Library[] }) {
  const [ids, setIds] = useState(project.libraryIds);
  return (
    <FormDialog title="Link libraries" submitLabel="Save" onSubmit={() => updateThing(project, { libraryIds: ids })}>
      <p className="soft">A library brings its parents along. Any other definition wins over its values.</p>
      <div className="stack tight">
        {libraries.map(({ id, name, description }) => (
          <CheckField
            key={id}
            label={name}
            hint={description}
            value={ids.includes(id)}
            onChange={(linked) => setIds(linked ? [...ids, id] : ids.filter((each) => each !== id))}
          />
        ))}
      </div>
    </FormDialog>
  );
}

export function LinkedLibraries({ project }: { project: Project }) {
  const libraries = useQuery(librariesQuery(project.workspaceId)).data;
  const readOnly = useReadOnly();
  if (!libraries?.length) return null;
  const linked = libraries.filter(({ id }) => project.libraryIds.includes(id));
  const edit = (
    <Button icon={Link2} onClick={() => openDialog(<LinkDialog project={project} libraries={libraries} />)}>
      Link libraries
    </Button>
  );
  return (
    <Section title="Libraries" action={!readOnly && edit}>
      {linked.length === 0 ? (
        <p className="soft">
          This project links none of{" "}
          <Link href={linkTo({ kind: "workspace", id: project.workspaceId }, "libraries")}>
            the workspace's libraries
          </Link>
          .
        </p>
      ) : (
        <div className="row wrap">
          {linked.map((library) => (
            <Link key={library.id} className="button small" href={linkTo(library)}>
              <LibraryIcon /> {library.name}
            </Link>
          ))}
        </div>
      )}
    </Section>
  );
}
