import { History } from "lucide-react";
import { useEffect, useState } from "react";
import { formatTime } from "../ui/format";
import { formatAge } from "./formatAge";

const TICK_MS = 30_000;

/** Marks a response that was read from history, and says how old it is. */
export function Age({ time }: { time: string }) {
  const [now, setNow] = useState(Date.now);

  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <time className="badge tone-plain" dateTime={time} title={`Your last attempt, from history: ${formatTime(time)}`}>
      <History />
      {formatAge(now - Date.parse(time))}
    </time>
  );
}
