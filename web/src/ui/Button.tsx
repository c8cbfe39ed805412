import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "danger" | "ghost";
  icon?: LucideIcon;
  small?: boolean;
  busy?: boolean;
}

export function Button({ variant, icon: Icon, small, busy, className, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={clsx("button", variant, { small }, className)} aria-busy={busy} {...rest}>
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, className, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="ghost" className={clsx("icon", className)} aria-label={label} title={label} {...rest} />;
}
