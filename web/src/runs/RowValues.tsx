import "./runs.css";

import type { DataRow } from "./dataRows";

const LONGEST_SHOWN = 200;

const shortened = (value: string) => (value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value);

export function RowValues({ cells }: { cells: DataRow }) {
  return (
    <span className="row-values" title="From your own copy of the data file, which is gone after a reload">
      {cells.map(({ name, value }) => (
        <span key={name}>
          <span className="soft">{name}</span>{" "}
          {value === "" ? <em className="soft">empty</em> : <code>{shortened(value)}</code>}{" "}
        </span>
      ))}
    </span>
  );
}
