import { ShieldAlert } from "lucide-react";
import { Badge } from "../ui/feedback";

export function ProtectedBadge() {
  return (
    <Badge tone="bad" icon={ShieldAlert}>
      Protected
    </Badge>
  );
}
