import { Tabs as Primitive } from "radix-ui";
import type { ComponentType, ReactNode } from "react";
import { ScrollRow } from "./ScrollRow";

/** One entry in a list of tabs. Every tab of a list is given the same props. */
export interface Tab<Props> {
  id: string;
  title: string;
  Panel: ComponentType<Props>;
  /** A count or a short word beside the title. Zero shows nothing. */
  badge?: (props: Props) => ReactNode;
  when?: (props: Props) => boolean;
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
  return (
    <Primitive.Root className="fill" value={active.id} onValueChange={onChange}>
      <ScrollRow current='[aria-selected="true"]' currentKey={active.id}>
        <Primitive.List className="tab-list" aria-label={label}>
          {shown.map((tab) => {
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
      </ScrollRow>
      <Primitive.Content key={active.id} value={active.id} className="tab-panel">
        <active.Panel {...props} />
      </Primitive.Content>
    </Primitive.Root>
  );
}
