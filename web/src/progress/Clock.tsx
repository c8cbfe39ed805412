import { useEffect, useState } from "react";

const TICK_MS = 100;

function formatElapsed(ms: number) {
  const seconds = ms / 1000;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

/** The time since `startedAt`, which is by this page's clock. */
export function Clock({ startedAt }: { startedAt: number }) {
  const [now, setNow] = useState(() => performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <span className="nowrap" role="timer">
      {formatElapsed(Math.max(0, now - startedAt))}
    </span>
  );
}
