import clsx from "clsx";
import { splitForShortening } from "./shortening";

/** A name on one line. Where it does not fit, its middle gives way. */
export function ShortenedName({ name, className }: { name: string; className?: string }) {
  const { start, end } = splitForShortening(name);
  return (
    <span className={clsx("shortened", className)} dir="auto">
      <span>{start}</span>
      {end && <span>{end}</span>}
    </span>
  );
}
