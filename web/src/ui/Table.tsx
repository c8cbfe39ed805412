import type { ReactNode } from "react";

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
  children: ReactNode;
}

export function Table({ label, columns, minWidth, children }: TableProps) {
  return (
    <div className="table-frame">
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
