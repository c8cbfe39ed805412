import "./scope.css";

import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { linkTo } from "../things/kinds";
import { Tabs, type Tab } from "../ui/Tabs";
import { badgeOf, panelOf, type ScopeProps } from "./panels";
import { isLinkedBy, tabsOf, type ScopeTab } from "./sections";
import { useFeaturesInUse } from "./useFeaturesInUse";

interface ScopeTabsProps extends ScopeProps {
  /** What the URL ends in. */
  linked: string | undefined;
}

function TabContent({ tab, linked, ...props }: ScopeTabsProps & { tab: ScopeTab }) {
  const { scope } = props;
  const inUse = useFeaturesInUse(scope, tab.sections);
  const open = tab.sections.find((section) => isLinkedBy(section, linked)) ?? tab.sections[0];
  const listed = tab.sections.filter((section) => !section.feature || inUse[section.feature] || section === open);
  const panel = panelOf(open, props);
  if (listed.length === 1) return panel;

  return (
    <div className="fill">
      <nav className="section-list" aria-label={tab.title}>
        {listed.map((section) => {
          const badge = badgeOf(section, scope);
          return (
            <Link
              key={section.id}
              replace
              href={linkTo(scope, section.id)}
              aria-current={section === open ? "page" : undefined}
            >
              {section.title}
              {badge > 0 && <span className="tab-count">{badge}</span>}
            </Link>
          );
        })}
      </nav>
      <div key={open.id} className="tab-panel" tabIndex={0}>
        {panel}
      </div>
    </div>
  );
}

/** A tab goes by the id of its first section. */
const idOf = (tab: ScopeTab) => tab.sections[0].id;

export function ScopeTabs(props: ScopeTabsProps) {
  const { scope, linked, isLimited } = props;
  const tabs = tabsOf(scope, { isLimited });
  const open = tabs.find(({ sections }) => sections.some((section) => isLinkedBy(section, linked))) ?? tabs[0];
  if (!open) return null;

  const entries = tabs.map((tab): Tab<ScopeTabsProps & { tab: ScopeTab }> => ({
    id: idOf(tab),
    title: tab.title,
    Panel: TabContent,
  }));

  return (
    <Tabs
      label={`Parts of the ${scope.kind}`}
      tabs={entries}
      props={{ ...props, tab: open }}
      value={idOf(open)}
      onChange={(id) => navigate(linkTo(scope, id), { replace: true })}
    />
  );
}
