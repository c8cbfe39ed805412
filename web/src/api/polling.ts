/**
 * Options for a list that other people change, and of which the event stream says nothing. It is read when its page is
 * opened, and then again for as long as that page is shown.
 */
export const polled = { staleTime: 0, refetchInterval: 5_000 };
