import "./session.css";

import type { ReactNode } from "react";
import { useTitle } from "../ui/hooks";

interface DoorFormProps {
  title: string;
  /** For the browser's tab. */
  shortTitle: string;
  about: string;
  onSubmit: () => void;
  children: ReactNode;
}

/** A page that is one form, with no sidebar around it. */
export function DoorForm({ title, shortTitle, about, onSubmit, children }: DoorFormProps) {
  useTitle(shortTitle);
  return (
    <main className="sign-in">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <img src="/favicon.svg" alt="" width={36} height={36} />
        <div className="stack tight">
          <h1>{title}</h1>
          <p className="soft">{about}</p>
        </div>
        {children}
      </form>
    </main>
  );
}
