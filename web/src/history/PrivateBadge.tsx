import { EyeOff } from "lucide-react";
import type { Execution } from "../api/types";
import { Badge } from "../ui/feedback";

export function PrivateBadge({ execution }: { execution: Execution }) {
  if (!execution.privateTo) return null;
  return (
    <span className="row" title={`Only ${execution.actor} and the workspace's owners see this`}>
      <Badge icon={EyeOff}>Private</Badge>
    </span>
  );
}
