import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/feedback";
import { Value } from "../ui/MaskedText";
import { Table } from "../ui/Table";
import type { Draft } from "./drafts";

const show = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

interface DraftProblemProps<Saved extends Edited, Edited> {
  draft: Draft<Saved, Edited>;
  /** A field whose edited value must not be shown. */
  conceal?: keyof Edited;
}

/** Why a save failed. For a stale one: what the other person saved, and the two ways on. */
export function DraftProblem<Saved extends Edited, Edited>({ draft, conceal }: DraftProblemProps<Saved, Edited>) {
  const { conflict, changes, saved } = draft;
  if (!conflict) return <ErrorNotice title="Not saved. Your edits are still here." error={draft.error} />;
  return (
    <Notice alert tone="warn" title="Someone else saved this while you were editing. Your edits are still here.">
      {conflict.length > 0 && (
        <Table label="Conflict" columns={[{ title: "Field", width: "20%" }, { title: "Theirs" }, { title: "Yours" }]}>
          {conflict.map((field) => (
            <tr key={field}>
              <th scope="row">
                <code>{field}</code>
              </th>
              <td>
                <Value text={show(saved[field])} />
              </td>
              <td>
                {field in changes ? (
                  <Value text={field === conceal ? "(hidden)" : show(changes[field])} />
                ) : (
                  <span className="soft">Not edited, so theirs stays</span>
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <div className="row">
        <Button small onClick={draft.overwrite}>
          Save my edits
        </Button>
        <Button small onClick={draft.discard}>
          Discard my edits
        </Button>
      </div>
    </Notice>
  );
}
