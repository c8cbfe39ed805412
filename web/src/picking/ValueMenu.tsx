import "./picking.css";

import type { ReactNode } from "react";
import { Menu, MenuActions } from "../ui/Menu";
import type { Picked } from "./checks";
import { useValueActions } from "./useValueActions";

/** A header's value or the status, which opens a menu of what can be done with it. */
export function ValueMenu({ picked, children }: { picked: Picked; children: ReactNode }) {
  const actionsFor = useValueActions();
  const trigger = (
    <button type="button" className="value-menu">
      {children}
    </button>
  );

  return (
    <Menu trigger={trigger} align="start">
      <MenuActions groups={[actionsFor(picked)]} />
    </Menu>
  );
}
