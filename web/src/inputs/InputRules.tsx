import { SlidersHorizontal } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { IconButton } from "../ui/Button";
import { lazyPart } from "../ui/lazy";
import type { Declared, InputRulesProps } from "./RulesForm";

const RulesForm = lazyPart(() => import("./RulesForm"), "RulesForm");

/** Opens what is seldom set of a row or a body. It stands in its row, and so follows a row that moves. */
export function InputRules({ onChange, ...props }: InputRulesProps) {
  const [isOpen, setOpen] = useState(false);
  const title = props.place === "body" ? `Rules of ${props.label.toLowerCase()}` : props.label;

  function applyAndClose(part: Declared) {
    onChange(part);
    setOpen(false);
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <IconButton icon={SlidersHorizontal} label={title} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="floating input-rules" aria-label={title} align="end" collisionPadding={8}>
          <RulesForm {...props} onChange={applyAndClose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
