import "./stackingTable.css";

import type { CSSProperties } from "react";
import { Table, type Column, type TableProps } from "./Table";

/** A card's lines are captioned by the style sheet. */
function titlesFor(columns: Column[]): CSSProperties {
  return Object.fromEntries(columns.map(({ title }, index) => [`--title-${index + 1}`, JSON.stringify(title)]));
}

/** Where there is no room for its columns, each row becomes a card with a line for each cell. */
export function StackingTable(props: Pick<TableProps, "label" | "columns" | "children">) {
  return <Table {...props} className="stacks" style={titlesFor(props.columns)} />;
}
