import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";

export interface Column {
  title: string;
  heading?: ReactNode;
  width?: number | string;
  /** Keeps the title for screen readers only, as over a column of buttons. */
  untitled?: boolean;
}

interface TableProps {
  label: string;
  columns: Column[];
  minWidth?: number;
  /** Where there is no room for its columns, each row becomes a card with a line for each cell. */
  stacks?: boolean;
  className?: string;
  children: ReactNode;
}

/** A card's lines are captioned by the style sheet. */
function titlesFor(columns: Column[]): CSSProperties {
  return Object.fromEntries(columns.map(({ title }, index) => [`--title-${index + 1}`, JSON.stringify(title)]));
}

export function Table({ label, columns, minWidth, stacks, className, children }: TableProps) {
  return (
    <div className={clsx("table-frame", { stacks }, className)} style={stacks ? titlesFor(columns) : undefined}>
      <table className="table" aria-label={label} style={{ minWidth }}>
        <thead>
          <tr>
            {columns.map(({ title, heading, width, untitled }, index) => (
              <th key={index} scope="col" style={{ width }}>
                {untitled ? <span className="visually-hidden">{title}</span> : (heading ?? title)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
