import { useState, type ReactNode } from "react";
import { Button } from "./Button";

const PAGE = 100;

/** A boxed list that starts with its first items, and grows on request. `children` gives an `<li>`. */
export function LongList<Item>({
  items,
  children,
}: {
  items: Item[];
  children: (item: Item, index: number) => ReactNode;
}) {
  const [limit, setLimit] = useState(PAGE);
  return (
    <>
      <ul className="boxed-list">{items.slice(0, limit).map(children)}</ul>
      {items.length > limit && (
        <Button onClick={() => setLimit(limit + PAGE)}>Show more ({items.length - limit} left)</Button>
      )}
    </>
  );
}
