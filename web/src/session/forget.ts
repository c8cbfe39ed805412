import { queryClient } from "../api/cache";
import { useRecentChanges } from "../live/recentChanges";
import { forgetResponses } from "../request/sending";
import { forgetFilters } from "../response/filters";
import { forgetOwnData } from "../runs/ownData";

/** Drops all that the page has read and does not show now. Who is signed in stays known. */
export function forgetWhatIsNotShown() {
  queryClient.removeQueries({ type: "inactive", predicate: ({ queryKey }) => queryKey[0] !== "me" });
  useRecentChanges.setState({ arrivals: [] });
  forgetResponses();
  forgetFilters();
  forgetOwnData();
}
