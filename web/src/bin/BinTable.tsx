import { useMutation } from "@tanstack/react-query";
import { Trash2, Undo2 } from "lucide-react";
import { deleteForGood } from "../api/bin";
import type { BinEntry } from "../api/types";
import { Button, IconButton } from "../ui/Button";
import { confirm } from "../ui/dialogs";
import { Badge, ErrorNotice } from "../ui/feedback";
import { formatDate, formatTime } from "../ui/format";
import { StackingTable } from "../ui/StackingTable";
import { withdrawOffer } from "../ui/toasts";
import { bringBack } from "./undo";

const columns = [
  { title: "What" },
  { title: "Deleted", width: "24%" },
  { title: "Kept until", width: 104 },
  { title: "Actions", untitled: true, width: 132 },
];

interface Rights {
  mayRestore: boolean;
  mayDelete: boolean;
}

function confirmDeleteForGood({ id, kind, name }: BinEntry) {
  confirm(
    `Delete the ${kind} “${name}” for good?`,
    "Its versions and all that was deleted with it go too. It cannot be undone.",
    "Delete for good",
    () => deleteForGood(id).then(() => withdrawOffer(id)),
  );
}

function BinRow({ entry, mayRestore, mayDelete }: Rights & { entry: BinEntry }) {
  const { kind, name, place, actor, deletedAt, expiresAt } = entry;
  const restore = useMutation({ mutationFn: () => bringBack(entry) });

  return (
    <>
      <tr>
        <th scope="row">
          <strong>{name}</strong> <Badge>{kind}</Badge>
          {place && <p className="soft small">{place}</p>}
        </th>
        <td>
          {actor}
          <p className="soft small">{formatTime(deletedAt)}</p>
        </td>
        <td className="soft">{formatDate(expiresAt)}</td>
        <td className="control">
          <div className="row tight">
            {mayRestore && (
              <Button
                small
                icon={Undo2}
                aria-label={`Restore ${name}`}
                busy={restore.isPending}
                onClick={() => restore.isPending || restore.mutate()}
              >
                Restore
              </Button>
            )}
            {mayDelete && (
              <IconButton icon={Trash2} label={`Delete ${name} for good`} onClick={() => confirmDeleteForGood(entry)} />
            )}
          </div>
        </td>
      </tr>
      {restore.error && (
        <tr className="note">
          <td colSpan={columns.length}>
            <ErrorNotice title="Not restored" error={restore.error} />
          </td>
        </tr>
      )}
    </>
  );
}

export function BinTable({ entries, ...rights }: Rights & { entries: BinEntry[] }) {
  return (
    <StackingTable label="Bin" columns={columns}>
      {entries.map((entry) => (
        <BinRow key={entry.id} entry={entry} {...rights} />
      ))}
    </StackingTable>
  );
}
