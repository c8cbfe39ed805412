import clsx from "clsx";
import { X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { IconButton } from "./Button";
import { useReadOnly } from "./readOnly";
import { Table, type Column } from "./Table";
import { useRowKeys } from "./useRowKeys";
import { withChanges } from "./withChanges";

export interface RowColumn<Row> extends Column {
  /** A checkbox, rather than a field that fills the cell. */
  control?: boolean;
  /** `label` names the cell for screen readers: "Header 2 value". */
  cell: (row: Row, change: (part: Partial<Row>) => void, label: string) => ReactNode;
}

interface RowsTableProps<Row> {
  /** What one row is called: "Header". */
  noun: string;
  rows: Row[];
  blank: Row;
  columns: RowColumn<Row>[];
  /** In a narrower pane the table scrolls, and its fields stay readable. */
  minWidth?: number;
  dimmed?: (row: Row) => boolean;
  /** What stands under a row, from its second column on. */
  note?: (row: Row) => ReactNode;
  onChange: (rows: Row[]) => void;
}

/** Edits a list in place. It ends in a blank row, which joins the list when something is typed into it. */
export function RowsTable<Row extends object>({
  noun,
  rows,
  blank,
  columns,
  minWidth,
  dimmed,
  note,
  onChange,
}: RowsTableProps<Row>) {
  const readOnly = useReadOnly();
  const { keys, edited } = useRowKeys(rows);
  if (readOnly && rows.length === 0) return <p className="soft">None.</p>;
  return (
    <Table
      label={`${noun}s`}
      columns={[...columns, { title: "Remove", untitled: true, width: 36 }]}
      minWidth={minWidth}
    >
      {(readOnly ? rows : [...rows, blank]).map((row, index) => {
        const listed = index < rows.length;
        const name = `${noun} ${index + 1}`;
        const change = (part: Partial<Row>) =>
          onChange(rows.toSpliced(index, 1, edited(index, withChanges(row, part))));
        const noted = listed && note?.(row);
        return (
          <Fragment key={keys[index]}>
            <tr className={clsx({ off: dimmed?.(row), blank: !listed })}>
              {columns.map(({ title, control, cell }) => (
                <td key={title} className={control ? "control" : "edit"}>
                  {(listed || !control) && cell(row, change, `${name} ${title.toLowerCase()}`)}
                </td>
              ))}
              <td className="control">
                {listed && !readOnly && (
                  <IconButton
                    icon={X}
                    label={`Remove ${name.toLowerCase()}`}
                    onClick={() => onChange(rows.toSpliced(index, 1))}
                  />
                )}
              </td>
            </tr>
            {noted && (
              <tr className="note row-noted">
                <td />
                <td colSpan={columns.length}>{noted}</td>
              </tr>
            )}
          </Fragment>
        );
      })}
    </Table>
  );
}
