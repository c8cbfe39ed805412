import clsx from "clsx";
import type { CSSProperties, ReactNode } from "react";

export interface Column {
  title: string;
  heading?: ReactNode;
  width?: number | string;
  /** Keeps the title for screen readers only, as over a column of buttons. */
  untitled?: boolean;
}

export interface TableProps {
  label: string;
  columns: Column[];
  minWidth?: number;
  className?: string;
  style?: CSSProperties;
  children: ReactNode;
}

export function Table({ label, columns, minWidth, className, style, children }: TableProps) {
  return (
    <div className={clsx("table-frame", className)} style={style}>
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
