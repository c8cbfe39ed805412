import { PanelLeft, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect } from "react";
import { useLocation } from "wouter";
import type { Me } from "../api/types";
import { IconButton } from "../ui/Button";
import { closeDrawer, useDrawer } from "./drawer";
import { Sidebar } from "./Sidebar";

/** The button that opens the sidebar over the page. Going to another page closes it. */
export function SidebarDrawer({ me }: { me: Me }) {
  const { isOpen } = useDrawer();
  const [location] = useLocation();
  useEffect(() => closeDrawer, [location]);

  return (
    <Dialog.Root open={isOpen} onOpenChange={(open) => useDrawer.setState({ isOpen: open })}>
      <Dialog.Trigger asChild>
        <IconButton icon={PanelLeft} label="Open the sidebar" />
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop drawer-backdrop" />
        <Dialog.Content className="drawer" aria-describedby={undefined}>
          <Dialog.Title className="visually-hidden">Sidebar</Dialog.Title>
          <Dialog.Close asChild>
            <IconButton className="drawer-close" icon={X} label="Close the sidebar" />
          </Dialog.Close>
          <Sidebar me={me} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
