import type { LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "./Button";
import type { Tone } from "./feedback";

const FIRST_SHOWN = 20;
const MORE_SHOWN = 200;

interface GroupListProps<Item> {
  title: string;
  icon: LucideIcon;
  tone: Tone;
  hint?: string;
  action?: ReactNode;
  items: Item[];
  children: (item: Item) => ReactNode;
}

/** One group of a report, with its count. A long one starts with its first items, and an empty one shows nothing. */
export function GroupList<Item>({ title, icon: Icon, tone, hint, action, items, children }: GroupListProps<Item>) {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  if (items.length === 0) return null;

  return (
    <div className="stack tight group-list">
      <div className="row">
        <h3 className={`row grow tone-${tone}`}>
          <Icon /> {title} <span className="tab-count">{items.length}</span>
        </h3>
        {action}
      </div>
      {hint && <p className="soft small">{hint}</p>}
      <ul className="boxed-list" aria-label={title}>
        {items.slice(0, limit).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {items.length > limit && (
        <Button small onClick={() => setLimit(limit + MORE_SHOWN)}>
          Show more ({items.length - limit} left)
        </Button>
      )}
    </div>
  );
}
