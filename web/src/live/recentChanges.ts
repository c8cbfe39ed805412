import { create } from "zustand";
import type { Change } from "../api/activity";

const MOST_KEPT = 200;

interface Arrival {
  change: Change;
  /** By this page's clock. */
  arrivedAt: number;
}

/** The last changes that reached this page, oldest first. They say who changed what when a send is refused. */
export const useRecentChanges = create<{ arrivals: Arrival[] }>(() => ({ arrivals: [] }));

export function noteChange(change: Change) {
  const arrival = { change, arrivedAt: performance.now() };
  useRecentChanges.setState(({ arrivals }) => ({ arrivals: [...arrivals, arrival].slice(-MOST_KEPT) }));
}
