import clsx from "clsx";
import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { createContext, use, useRef, type ReactElement, type ReactNode } from "react";
import { IconButton } from "./Button";
import type { ChoiceProps } from "./fields";

export interface Action {
  label: string;
  /** A second, quieter line. */
  detail?: string;
  icon: LucideIcon;
  run: () => void;
  shortcut?: string;
  danger?: boolean;
}

const AfterClose = createContext((run: () => void) => run());

interface MenuProps extends Pick<DropdownMenu.DropdownMenuProps, "open" | "onOpenChange"> {
  trigger: ReactElement;
  align?: "start" | "end";
  /** Takes the focus when the menu closes, in place of the trigger. */
  returnFocus?: () => void;
  children: ReactNode;
}

export function Menu({ trigger, align = "end", returnFocus, children, ...root }: MenuProps) {
  const chosen = useRef<() => void>(undefined);

  // An action waits until the focus is back, so that a dialog which it opens knows where to return it.
  function closed(event: Event) {
    if (returnFocus) {
      event.preventDefault();
      returnFocus();
    }
    if (chosen.current) queueMicrotask(chosen.current);
    chosen.current = undefined;
  }

  return (
    <DropdownMenu.Root modal={false} {...root}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating menu"
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={closed}
        >
          <AfterClose value={(run) => (chosen.current = run)}>{children}</AfterClose>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** Groups of actions, with a line between one and the next. */
export function MenuActions({ groups }: { groups: Action[][] }) {
  const afterClose = use(AfterClose);
  return groups
    .filter((group) => group.length > 0)
    .map((group, index) => (
      <DropdownMenu.Group key={index}>
        {index > 0 && <MenuSeparator />}
        {group.map(({ label, detail, icon: Icon, run, shortcut, danger }, position) => (
          <DropdownMenu.Item key={position} className={clsx("menu-item", { danger })} onSelect={() => afterClose(run)}>
            <Icon />
            <span className="grow truncate">
              {label}
              {detail && <span className="soft small truncate menu-detail">{detail}</span>}
            </span>
            {shortcut && (
              <span className="soft small" aria-hidden>
                {shortcut}
              </span>
            )}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Group>
    ));
}

export function MenuChoice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <DropdownMenu.RadioGroup aria-label={label} value={value} onValueChange={(next) => onChange(next as Value)}>
      <DropdownMenu.Label className="menu-label">{label}</DropdownMenu.Label>
      {options.map((option) => (
        <DropdownMenu.RadioItem key={option.value} value={option.value} className="menu-item">
          <span className="menu-tick">
            <DropdownMenu.ItemIndicator asChild>
              <Check />
            </DropdownMenu.ItemIndicator>
          </span>
          <span className="breakable">{option.label}</span>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export function MenuSeparator() {
  return <DropdownMenu.Separator className="menu-separator" />;
}

/** A menu of nothing but actions, behind three dots. */
export function ActionsMenu({ label, groups }: { label: string; groups: Action[][] }) {
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={label} />}>
      <MenuActions groups={groups} />
    </Menu>
  );
}
