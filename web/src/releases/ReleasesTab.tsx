import { useQuery } from "@tanstack/react-query";
import { Plus, Snowflake, Trash2 } from "lucide-react";
import { Link } from "wouter";
import { deleteRelease, releasesQuery } from "../api/releases";
import type { Release } from "../api/types";
import type { ScopeProps } from "../scope/panels";
import { linkTo } from "../things/kinds";
import { Button, IconButton } from "../ui/Button";
import { confirm, openDialog } from "../ui/dialogs";
import { formatTime } from "../ui/format";
import { Listing } from "../ui/Listing";
import { Value } from "../ui/MaskedText";
import { useReadOnly } from "../ui/readOnly";
import { StackingTable } from "../ui/StackingTable";
import { ReleaseDialog } from "./ReleaseDialog";

const ABOUT =
  "A release freezes the project's values in all environments, so that it can be deployed again as it was. Its secrets still follow rotation.";
const columns = [
  { title: "Version" },
  { title: "Data" },
  { title: "Frozen", width: 200 },
  { title: "Actions", untitled: true, width: 130 },
];

const remove = ({ id, version }: Release) =>
  confirm(
    `Delete the release “${version}”?`,
    "Its frozen values go with it, and a call that names it will fail. It cannot be undone.",
    "Delete",
    () => deleteRelease(id),
  );

export function ReleasesTab({ scope }: ScopeProps<"project">) {
  const readOnly = useReadOnly();
  const create = !readOnly && (
    <Button icon={Plus} onClick={() => openDialog(<ReleaseDialog projectId={scope.id} />)}>
      New release
    </Button>
  );
  return (
    <Listing
      query={useQuery(releasesQuery(scope.id))}
      icon={Snowflake}
      title="Releases"
      none="No releases yet"
      about={ABOUT}
      action={create}
    >
      {(releases) => (
        <StackingTable label="Releases" columns={columns}>
          {releases.map((release) => (
            <tr key={release.id}>
              <th scope="row">
                <strong>{release.version}</strong>
                <p className="soft small">{release.description}</p>
              </th>
              <td>
                {Object.keys(release.data).length > 0 ? (
                  <Value text={JSON.stringify(release.data)} />
                ) : (
                  <span className="soft">None</span>
                )}
              </td>
              <td className="soft">{formatTime(release.createdAt)}</td>
              <td className="control">
                <div className="row tight">
                  <Link className="button small ghost" href={`${linkTo(scope, "values")}?release=${release.id}`}>
                    See values
                  </Link>
                  {!readOnly && (
                    <IconButton icon={Trash2} label={`Delete ${release.version}`} onClick={() => remove(release)} />
                  )}
                </div>
              </td>
            </tr>
          ))}
        </StackingTable>
      )}
    </Listing>
  );
}
