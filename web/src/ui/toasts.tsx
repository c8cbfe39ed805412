import { CircleAlert, CircleCheck, X } from "lucide-react";
import { Toast } from "radix-ui";
import { useRef } from "react";
import { create } from "zustand";
import { Button, IconButton } from "./Button";
import { wordsFor } from "./errorWords";
import { Sentence } from "./Sentence";

/** Something to do about a message, such as Undo. */
interface Offer {
  /** What it is about, by which it can be withdrawn. */
  subjectId: string;
  label: string;
  /** The other way to do it, which a screen reader gives in place of the button. */
  otherWay: string;
  run: () => void;
}

interface Message {
  id: number;
  text: string;
  failed: boolean;
  offer?: Offer;
}

const MOST_SHOWN = 3;

const useMessages = create<{ messages: Message[] }>(() => ({ messages: [] }));
let lastId = 0;

/** Offers and plain messages are counted apart, so that a few "Copied" do not push an Undo away. */
function show(content: Omit<Message, "id">) {
  const all = [...useMessages.getState().messages, { ...content, id: ++lastId }];
  const offers = all.filter(({ offer }) => offer).slice(-MOST_SHOWN);
  const plain = all.filter(({ offer }) => !offer).slice(-MOST_SHOWN);
  useMessages.setState({ messages: [...plain, ...offers] });
}

export function toast(text: string) {
  show({ text, failed: false });
}

export function toastFailure(text: string) {
  show({ text, failed: true });
}

export function toastWithOffer(text: string, offer: Offer) {
  show({ text, failed: false, offer });
}

export function withdrawOffer(subjectId: string) {
  useMessages.setState(({ messages }) => ({
    messages: messages.filter(({ offer }) => offer?.subjectId !== subjectId),
  }));
}

/** Reports the failure of an action that has no form to show it in. */
export function attempt(action: Promise<unknown>) {
  action.catch((error: Error) => toastFailure(wordsFor(error)));
}

export function copy(text: string, what: string) {
  // Browsers offer the clipboard only over HTTPS and on loopback.
  if (!window.isSecureContext) {
    return toastFailure("The browser allows copying only when the page is served over HTTPS.");
  }
  attempt(navigator.clipboard.writeText(text).then(() => toast(`${what} copied`)));
}

function dismiss(id: number) {
  useMessages.setState(({ messages }) => ({ messages: messages.filter((message) => message.id !== id) }));
}

/** The time stands still while the pointer or the focus is on a message. */
function millisecondsShown({ failed, offer }: Message) {
  if (offer) return 20_000;
  return failed ? 10_000 : 2_500;
}

function MessageToast({ message }: { message: Message }) {
  const { id, text, failed, offer } = message;
  const root = useRef<HTMLLIElement>(null);
  const staysOpen = useRef(false);

  // The library closes a message on any Escape, also one that was meant for an editor.
  function noteEscape() {
    staysOpen.current = offer !== undefined && !root.current?.contains(document.activeElement);
  }

  function close() {
    if (!staysOpen.current) dismiss(id);
    staysOpen.current = false;
  }

  return (
    <Toast.Root
      ref={root}
      open
      className={`floating toast row tone-${failed ? "bad" : "good"}`}
      duration={millisecondsShown(message)}
      onEscapeKeyDown={noteEscape}
      onOpenChange={close}
    >
      {failed ? <CircleAlert /> : <CircleCheck />}
      <Toast.Description className="grow breakable">{failed ? <Sentence text={text} /> : text}</Toast.Description>
      {offer && (
        <>
          <kbd title="F8 moves the focus here">F8</kbd>
          <Toast.Action asChild altText={offer.otherWay}>
            <Button small onClick={offer.run}>
              {offer.label}
            </Button>
          </Toast.Action>
        </>
      )}
      <Toast.Close asChild>
        <IconButton icon={X} label="Dismiss" />
      </Toast.Close>
    </Toast.Root>
  );
}

export function Toasts() {
  const { messages } = useMessages();
  return (
    <Toast.Provider>
      {messages.map((message) => (
        <MessageToast key={message.id} message={message} />
      ))}
      <Toast.Viewport className="toasts" />
    </Toast.Provider>
  );
}
