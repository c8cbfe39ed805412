import "./names.css";

import type { ReactNode } from "react";
import { FixesContext, type Fixes } from "./fixes";
import { NameCard } from "./NameCard";
import { NamesContext, type Names } from "./names";

interface NamesProviderProps {
  names: Names | undefined;
  fixes: Fixes;
  children: ReactNode;
}

/** Gives the fields of a page their names, and shows the card of the one under the pointer or the caret. */
export function NamesProvider({ names, fixes, children }: NamesProviderProps) {
  return (
    <NamesContext value={names}>
      <FixesContext value={fixes}>
        {children}
        <NameCard />
      </FixesContext>
    </NamesContext>
  );
}
