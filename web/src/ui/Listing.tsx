import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { itemsOf } from "../api/pages";
import { EmptyState, Loaded } from "./feedback";
import { MorePages } from "./MorePages";
import { Section } from "./Section";

interface ListingProps<Item> {
  query: UseQueryResult<Item[]> | UseInfiniteQueryResult<{ pages: { items: Item[] }[] }>;
  icon: LucideIcon;
  title: string;
  /** The title while there are no items. */
  none: string;
  about: string;
  action?: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** A tab that lists things from the server, and says what they are for while there are none. */
export function Listing<Item>({ query, icon, title, none, about, action, children }: ListingProps<Item>) {
  const data = Array.isArray(query.data) ? query.data : itemsOf(query.data);
  return (
    <Loaded query={{ data, error: query.error, refetch: query.refetch }}>
      {(items) =>
        items.length === 0 ? (
          <EmptyState icon={icon} title={none} action={action}>
            {about}
          </EmptyState>
        ) : (
          <div className="padded">
            <Section title={title} hint={about} action={action}>
              {children(items)}
              {"fetchNextPage" in query && <MorePages query={query} />}
            </Section>
          </div>
        )
      }
    </Loaded>
  );
}
