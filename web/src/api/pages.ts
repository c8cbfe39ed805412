/** The options of a query for a list that is read a page at a time. */
export const inPages = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: { nextCursor: string | null }) => page.nextCursor,
  staleTime: 0,
};

export const pageOf = (id: string, cursor: string | undefined, limit = 50) => ({
  params: { path: { id }, query: { limit, cursor } },
});
