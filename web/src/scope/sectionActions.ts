import { ArrowRight } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import type { Me, Thing } from "../api/types";
import { linkTo } from "../things/kinds";
import type { Action } from "../ui/Menu";
import { tabsOf } from "./sections";

/** A command for each section of a workspace's or a project's page, also for those that are not listed there. */
export function sectionActionsFor(thing: Thing, me: Me): Action[] {
  if (thing.kind !== "workspace" && thing.kind !== "project") return [];

  const isLimited = thing.workspaceId in me.limits;
  return tabsOf(thing, { isLimited }).flatMap((tab) =>
    tab.sections.map((section) => {
      const place = tab.sections.length > 1 ? `${tab.title} › ${section.title}` : tab.title;
      return {
        label: `Open the ${thing.kind}'s ${place}`,
        icon: ArrowRight,
        run: () => navigate(linkTo(thing, section.id)),
      };
    }),
  );
}
