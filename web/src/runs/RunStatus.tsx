import { Ban, CircleCheck, CircleX, LoaderCircle } from "lucide-react";
import type { Run } from "../api/types";
import { Badge } from "../ui/feedback";

const looks = {
  running: { tone: "info", icon: LoaderCircle, title: "Running" },
  passed: { tone: "good", icon: CircleCheck, title: "Passed" },
  failed: { tone: "bad", icon: CircleX, title: "Failed" },
  cancelled: { tone: "plain", icon: Ban, title: "Cancelled" },
} as const;

export function RunStatus({ run }: { run: Run }) {
  const { title, ...look } = looks[run.status];
  return <Badge {...look}>{title}</Badge>;
}
