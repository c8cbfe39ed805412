import type { ReactNode } from "react";
import "./facts.css";

/** One line of a `<dl>`. */
export function Fact({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <dt className="soft">{title}</dt>
      <dd className="breakable">{children}</dd>
    </>
  );
}
