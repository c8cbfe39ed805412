import "./runs.css";

import { cutAt } from "../ui/format";
import type { DataRow } from "./dataRows";

const LONGEST_SHOWN = 200;

export function RowValues({ cells }: { cells: DataRow }) {
  return (
    <span className="row-values" title="From your own copy of the data file, which is gone after a reload">
      {cells.map(({ name, value }) => (
        <span key={name}>
          <span className="soft">{name}</span>{" "}
          {value === "" ? <em className="soft">empty</em> : <code>{cutAt(value, LONGEST_SHOWN)}</code>}{" "}
        </span>
      ))}
    </span>
  );
}
