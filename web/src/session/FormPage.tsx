import "./session.css";

import type { ReactNode } from "react";
import { useTitle } from "../ui/hooks";

interface FormPageProps {
  title: string;
  /** For the browser's tab. */
  shortTitle: string;
  about?: string;
  onSubmit: () => void;
  children: ReactNode;
}

/** A page that is one form, with no sidebar around it. */
export function FormPage({ title, shortTitle, about, onSubmit, children }: FormPageProps) {
  useTitle(shortTitle);
  return (
    <main className="form-page">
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
          {about && <p className="soft">{about}</p>}
        </div>
        {children}
      </form>
    </main>
  );
}
