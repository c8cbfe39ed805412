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
  /** Where its table wraps, it goes under the other cells. */
  secondLine?: boolean;
  /** `label` names the cell for screen readers: "Header 2 value". */
  cell: (row: Row, change: (part: Partial<Row>) => void, label: string) => ReactNode;
}

interface RowsTableProps<Row> {
  /** What one row is called: "Header". */
  noun: string;
  rows: Row[];
  blank: Row;
  columns: RowColumn<Row>[];
  /** Gives each row two lines: in any narrow pane, or only on a phone. */
  wraps?: "in-pane" | "on-phone";
  dimmed?: (row: Row) => boolean;
  /** What stands under a row, from its second column on. */
  note?: (row: Row) => ReactNode;
  onChange: (rows: Row[]) => void;
}

const REMOVE_WIDTH = 36;

/** In a wrapped row, a width in pixels holds, and the other cells share what is left. */
const wrappedWidth = (width: Column["width"]) => (typeof width === "number" ? { flex: `0 0 ${width}px` } : undefined);

/** Edits a list in place. It ends in a blank row, which joins the list when something is typed into it. */
export function RowsTable<Row extends object>({
  noun,
  rows,
  blank,
  columns,
  wraps,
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
      columns={[...columns, { title: "Remove", untitled: true, width: REMOVE_WIDTH }]}
      className={wraps && `wraps-${wraps}`}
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
              {columns.map(({ title, width, control, secondLine, cell }) => (
                <td
                  key={title}
                  className={clsx(control ? "control" : "edit", { "second-line": secondLine })}
                  style={wrappedWidth(width)}
                  data-title={title}
                >
                  {(listed || !control) && cell(row, change, `${name} ${title.toLowerCase()}`)}
                </td>
              ))}
              <td className="control" style={wrappedWidth(REMOVE_WIDTH)}>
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
