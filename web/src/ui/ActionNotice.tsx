import { useMutation } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { ErrorNotice, Notice } from "./feedback";

interface ActionNoticeProps {
  icon: LucideIcon;
  label: string;
  run: () => Promise<unknown>;
  children: ReactNode;
}

/** A notice with one button, which shows that it is at work and why it failed. */
export function ActionNotice({ icon, label, run, children }: ActionNoticeProps) {
  const { mutate, isPending, error } = useMutation({ mutationFn: run });

  return (
    <>
      <Notice tone="info">
        <p role="status">{children}</p>
        <div>
          <Button small icon={icon} busy={isPending} onClick={() => !isPending && mutate()}>
            {label}
          </Button>
        </div>
      </Notice>
      <ErrorNotice error={error} />
    </>
  );
}
