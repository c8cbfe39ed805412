/** The options of a query for a list that is read a page at a time. */
export const inPages = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: { nextCursor: string | null }) => page.nextCursor,
  staleTime: 0,
};

export const pageOf = (id: string, cursor: string | undefined, limit = 50) => ({
  params: { path: { id }, query: { limit, cursor } },
});

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** The items of the pages that a query has read so far. */
export const itemsOf = <Item>(data: { pages: Pick<Page<Item>, "items">[] } | undefined) =>
  data?.pages.flatMap((page) => page.items);

const LARGEST_PAGE = 200;

/** A whole list. `readPage` is given the query parameters for each page. */
export async function readAllPages<Item>(readPage: (query: { limit: number; cursor?: string }) => Promise<Page<Item>>) {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await readPage({ limit: LARGEST_PAGE, cursor });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}
