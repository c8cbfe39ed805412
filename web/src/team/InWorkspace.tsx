import type { ReactNode } from "react";
import { ReadOnly } from "../ui/readOnly";
import { useMay, WorkspaceContext } from "./permissions";

function Fields({ children }: { children: ReactNode }) {
  return <ReadOnly value={!useMay("editor")}>{children}</ReadOnly>;
}

/** Makes a page offer only what the user's role in its workspace allows. */
export function InWorkspace({ id, children }: { id: string; children: ReactNode }) {
  return (
    <WorkspaceContext value={id}>
      <Fields>{children}</Fields>
    </WorkspaceContext>
  );
}
