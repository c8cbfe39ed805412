import { useMutation } from "@tanstack/react-query";
import { Copy } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { create } from "zustand";
import { Button } from "./Button";
import { ErrorNotice } from "./feedback";
import { Layer } from "./refusedControls";
import { copy } from "./toasts";

const useDialog = create<{ content: ReactNode; opener: Element | null; serial: number }>(() => ({
  content: null,
  opener: null,
  serial: 0,
}));

/** Shows one dialog, usually a `FormDialog`, in place of any that is open. */
export function openDialog(content: ReactNode) {
  useDialog.setState((open) => ({
    content,
    opener: open.content ? open.opener : document.activeElement,
    serial: open.serial + 1,
  }));
}

export function closeDialog() {
  useDialog.setState({ content: null });
}

/** The result of `work`, or nothing if the dialog that is open now has been closed or replaced meanwhile. */
export async function whileDialogStays<Result>(work: Promise<Result>) {
  const opened = useDialog.getState().content;
  const result = await work;
  return useDialog.getState().content === opened ? result : undefined;
}

export function DialogHost() {
  const { content, serial } = useDialog();
  return (
    content && (
      <Dialog.Root key={serial} open onOpenChange={closeDialog}>
        <Dialog.Portal>
          <Dialog.Overlay className="backdrop" />
          <Layer value="dialog">{content}</Layer>
        </Dialog.Portal>
      </Dialog.Root>
    )
  );
}

function returnFocus() {
  const { content, opener } = useDialog.getState();
  if (!content && opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
}

export function DialogFrame({ className = "", ...rest }: Dialog.DialogContentProps) {
  return (
    <Dialog.Content
      className={`floating dialog ${className}`}
      aria-describedby={undefined}
      onCloseAutoFocus={returnFocus}
      {...rest}
    />
  );
}

interface FormDialogProps {
  title: string;
  submitLabel: string;
  danger?: boolean;
  disabled?: boolean;
  wide?: boolean;
  /** Submitting can take long and goes on regardless, so Cancel reads Close meanwhile. */
  unstoppable?: boolean;
  /** One more button, before Cancel. */
  action?: ReactNode;
  /** The dialog closes when this succeeds. If it throws, the dialog shows why and keeps what was typed. */
  onSubmit: () => unknown;
  children: ReactNode;
}

export function FormDialog({
  title,
  submitLabel,
  danger,
  disabled,
  wide,
  unstoppable,
  action,
  onSubmit,
  children,
}: FormDialogProps) {
  const submit = useMutation({ mutationFn: async () => onSubmit() });
  const [serial] = useState(() => useDialog.getState().serial);
  // Submitting may have opened the next dialog, which stays.
  const close = () => useDialog.getState().serial === serial && closeDialog();

  // The buttons of a long form are always in sight, but its error is at its end.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (submit.error) form.current?.scrollIntoView({ block: "end" });
  }, [submit.error]);

  return (
    // A stray click outside must not throw away what was typed.
    <DialogFrame className={wide ? "wide" : ""} onInteractOutside={(event) => event.preventDefault()}>
      <form
        ref={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!disabled && !submit.isPending) submit.mutate(undefined, { onSuccess: close });
        }}
      >
        <Dialog.Title>{title}</Dialog.Title>
        {children}
        <ErrorNotice error={submit.error} />
        <footer className="row">
          {action}
          <Button onClick={closeDialog}>{unstoppable && submit.isPending ? "Close" : "Cancel"}</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} disabled={disabled} busy={submit.isPending}>
            {submitLabel}
          </Button>
        </footer>
      </form>
    </DialogFrame>
  );
}

interface InfoDialogProps {
  title: string;
  wide?: boolean;
  copyable?: { what: string; text: string };
  /** One more button, before Done. */
  action?: ReactNode;
  children: ReactNode;
}

/** Shows something that cannot be called up again, so a stray click outside does not close it. */
export function InfoDialog({ title, wide, copyable, action, children }: InfoDialogProps) {
  return (
    <DialogFrame className={wide ? "wide" : ""} onInteractOutside={(event) => event.preventDefault()}>
      <div className="stack dialog-body">
        <Dialog.Title>{title}</Dialog.Title>
        {children}
        <footer className="row">
          {copyable && (
            <Button icon={Copy} onClick={() => copy(copyable.text, copyable.what)}>
              Copy
            </Button>
          )}
          {action}
          <Button variant="primary" onClick={closeDialog}>
            Done
          </Button>
        </footer>
      </div>
    </DialogFrame>
  );
}

/** Asks before something that cannot be undone. */
export function confirm(title: string, consequence: string, submitLabel: string, onSubmit: () => unknown) {
  openDialog(
    <FormDialog danger title={title} submitLabel={submitLabel} onSubmit={onSubmit}>
      <p>{consequence}</p>
    </FormDialog>,
  );
}
