import { CircleAlert, CircleCheck, X } from "lucide-react";
import { Toast } from "radix-ui";
import { create } from "zustand";
import { IconButton } from "./Button";

interface Message {
  id: number;
  text: string;
  failed: boolean;
}

const useMessages = create<{ messages: Message[] }>(() => ({ messages: [] }));
let lastId = 0;

export function toast(text: string, failed = false) {
  useMessages.setState(({ messages }) => ({ messages: [...messages.slice(-2), { id: ++lastId, text, failed }] }));
}

/** Reports the failure of an action that has no form to show it in. */
export function attempt(action: Promise<unknown>) {
  action.catch((error: Error) => toast(error.message, true));
}

export function copy(text: string, what: string) {
  // Browsers offer the clipboard only over HTTPS and on loopback.
  if (!window.isSecureContext)
    return toast("The browser allows copying only when the page is served over HTTPS.", true);
  attempt(navigator.clipboard.writeText(text).then(() => toast(`${what} copied`)));
}

function dismiss(id: number) {
  useMessages.setState(({ messages }) => ({ messages: messages.filter((message) => message.id !== id) }));
}

export function Toasts() {
  const { messages } = useMessages();
  return (
    <Toast.Provider>
      {messages.map(({ id, text, failed }) => (
        <Toast.Root
          key={id}
          className={`floating toast row tone-${failed ? "bad" : "good"}`}
          duration={failed ? 10_000 : 2_500}
          onOpenChange={() => dismiss(id)}
        >
          {failed ? <CircleAlert /> : <CircleCheck />}
          <Toast.Description className="grow breakable">{text}</Toast.Description>
          <Toast.Close asChild>
            <IconButton icon={X} label="Dismiss" />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className="toasts" />
    </Toast.Provider>
  );
}
