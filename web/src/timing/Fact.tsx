import type { ReactNode } from "react";

/** One line of a `<dl className="facts">`. */
export function Fact({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <dt className="soft">{title}</dt>
      <dd className="breakable">{children}</dd>
    </>
  );
}
