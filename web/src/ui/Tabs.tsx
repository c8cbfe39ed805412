import { ChevronDown, type LucideIcon } from "lucide-react";
import { Tabs as Primitive } from "radix-ui";
import type { ComponentType, ReactNode } from "react";
import { Menu, MenuActions } from "./Menu";
import { ScrollRow } from "./ScrollRow";

/** One entry in a list of tabs. Every tab of a list is given the same props. */
export interface Tab<Props> {
  id: string;
  title: string;
  Panel: ComponentType<Props>;
  /** A count or a short word beside the title. Zero shows nothing. */
  badge?: (props: Props) => ReactNode;
  when?: (props: Props) => boolean;
  /** The tab waits in the menu "More", under this icon, while it is not open and has no badge. */
  foldedIcon?: LucideIcon;
}

// The library focuses a clicked tab by script, which a browser takes for a reason to draw the keyboard's ring.
const WITHOUT_RING = { preventScroll: true, focusVisible: false };

interface TabsProps<Props> {
  label: string;
  tabs: Tab<Props>[];
  props: Props;
  /** The first tab is shown when this names none. */
  value: string | undefined;
  onChange: (id: string) => void;
}

export function Tabs<Props extends object>({ label, tabs, props, value, onChange }: TabsProps<Props>) {
  const shown = tabs.filter((tab) => tab.when?.(props) ?? true);
  const active = shown.find((tab) => tab.id === value) ?? shown[0];
  if (!active) return null;

  const listed = shown.filter((tab) => !tab.foldedIcon || tab === active || tab.badge?.(props));
  const more = shown.flatMap(({ id, title, foldedIcon }) =>
    foldedIcon && !listed.some((tab) => tab.id === id)
      ? [{ label: title, icon: foldedIcon, run: () => onChange(id) }]
      : [],
  );

  return (
    <Primitive.Root className="fill" value={active.id} onValueChange={onChange}>
      <ScrollRow current='[aria-selected="true"]' currentKey={active.id}>
        <div className="tab-bar">
          <Primitive.List className="tab-list" aria-label={label}>
            {listed.map((tab) => {
              const badge = tab.badge?.(props);
              return (
                <Primitive.Trigger
                  key={tab.id}
                  value={tab.id}
                  className="tab"
                  onMouseDown={({ currentTarget }) => currentTarget.focus(WITHOUT_RING)}
                >
                  {tab.title}
                  {badge ? <span className="tab-count">{badge}</span> : null}
                </Primitive.Trigger>
              );
            })}
          </Primitive.List>
          {more.length > 0 && (
            <Menu
              align="start"
              trigger={
                <button type="button" className="tab" aria-label={`More ${label.toLowerCase()}`}>
                  More <ChevronDown />
                </button>
              }
            >
              <MenuActions groups={[more]} />
            </Menu>
          )}
        </div>
      </ScrollRow>
      <Primitive.Content key={active.id} value={active.id} className="tab-panel">
        <active.Panel {...props} />
      </Primitive.Content>
    </Primitive.Root>
  );
}
