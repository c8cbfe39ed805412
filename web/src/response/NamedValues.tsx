import type { ReactNode } from "react";
import { MaskedText } from "../ui/MaskedText";
import { Table } from "../ui/Table";

interface NamedValuesProps<Item> {
  label: string;
  /** Of the second column. */
  title: string;
  items: Item[];
  children: (item: Item) => ReactNode;
}

/** A table of names, each with something beside it. */
export function NamedValues<Item extends { name: string }>({ label, title, items, children }: NamedValuesProps<Item>) {
  return (
    <Table label={label} columns={[{ title: "Name", width: "34%" }, { title }]}>
      {items.map((item, index) => (
        <tr key={index}>
          <th scope="row">
            <code>
              <MaskedText text={item.name} />
            </code>
          </th>
          <td>{children(item)}</td>
        </tr>
      ))}
    </Table>
  );
}
