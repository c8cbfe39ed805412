import type { Thing } from "../api/types";
import { Method } from "../ui/Method";
import { shownMethodOf } from "../websocket/urls";
import { kindIcons } from "./kinds";

export function ThingIcon({ thing }: { thing: Thing }) {
  const Icon = kindIcons[thing.kind];
  return (
    <span className="thing-icon" aria-hidden>
      {thing.kind === "request" ? <Method short method={shownMethodOf(thing)} /> : <Icon />}
    </span>
  );
}
