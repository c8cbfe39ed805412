import { count } from "../ui/format";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** The browser's clock may be behind the server's, so an age can be negative. */
export function formatAge(ms: number) {
  if (ms < MINUTE) return "Just now";
  if (ms < HOUR) return `${count(Math.floor(ms / MINUTE), "minute")} ago`;
  if (ms < DAY) return `${count(Math.floor(ms / HOUR), "hour")} ago`;
  return `${count(Math.floor(ms / DAY), "day")} ago`;
}
