import "./drafts.css";

import { ChevronsUpDown, PencilLine, SquarePen } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { isScratch } from "../api/scratch";
import type { Thing } from "../api/types";
import { hasContents, titleOfScratch } from "../scratch/contents";
import { kindIcons, linkTo } from "../things/kinds";
import { Menu, MenuActions, type Action } from "../ui/Menu";
import { isVariable, useDrafts, type Entry } from "./store";

function actionFor({ saved, changes }: Entry): Action[] {
  if (isVariable(saved) || (isScratch(saved.id) && !hasContents(changes))) return [];

  const thing = saved as Thing;
  const run = () => navigate(linkTo(thing));
  if (isScratch(thing.id)) return [{ label: titleOfScratch(changes), icon: SquarePen, run }];
  return [{ label: thing.name, icon: kindIcons[thing.kind], run }];
}

/** Leads to each thing with unsaved edits. The tree cannot: it lacks environments, libraries and what was deleted. */
export function UnsavedMenu() {
  const actions = Object.values(useDrafts()).flatMap((entry) => (entry ? actionFor(entry) : []));
  if (actions.length === 0) return null;

  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="row unsaved-menu">
          <PencilLine />
          <span className="grow">Drafts ({actions.length})</span>
          <ChevronsUpDown />
        </button>
      }
    >
      <MenuActions groups={[actions]} />
    </Menu>
  );
}
