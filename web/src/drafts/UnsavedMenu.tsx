import "./drafts.css";

import { ChevronsUpDown, PencilLine } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { useShallow } from "zustand/react/shallow";
import type { Thing } from "../api/types";
import { kindIcons, linkTo } from "../things/kinds";
import { Menu, MenuActions } from "../ui/Menu";
import { isVariable, useDrafts } from "./store";

/** Leads to each thing with unsaved edits. The tree cannot: it lacks environments, libraries and what was deleted. */
export function UnsavedMenu() {
  const edited = useDrafts(useShallow((drafts) => Object.values(drafts).flatMap((entry) => entry?.saved ?? [])));
  const things = edited.filter((saved) => !isVariable(saved)) as Thing[];
  if (things.length === 0) return null;

  const actions = things.map((thing) => ({
    label: thing.name,
    icon: kindIcons[thing.kind],
    run: () => navigate(linkTo(thing)),
  }));
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="row unsaved-menu">
          <PencilLine />
          <span className="grow">Drafts ({things.length})</span>
          <ChevronsUpDown />
        </button>
      }
    >
      <MenuActions groups={[actions]} />
    </Menu>
  );
}
