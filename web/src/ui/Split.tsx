import type { ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";
import { browserStorage } from "./storage";

interface SplitProps {
  /** Names the divider, and the place where the browser remembers its position. */
  name: string;
  orientation?: "horizontal" | "vertical";
  /** The first pane's size: pixels as a number, or "50%". */
  size: number | string;
  minSize: number;
  /** Without a first pane the second has all the room, and keeps its state. */
  children: [ReactNode, ReactNode];
}

export function Split({ name, orientation = "horizontal", size, minSize, children: [first, second] }: SplitProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `hushpost.${name}.${orientation}`,
    storage: browserStorage,
  });
  return (
    <Group orientation={orientation} {...(first ? { defaultLayout, onLayoutChanged } : {})}>
      {first && (
        <Panel
          id={`${name}-first`}
          defaultSize={size}
          minSize={minSize}
          groupResizeBehavior={typeof size === "number" ? "preserve-pixel-size" : undefined}
        >
          {first}
        </Panel>
      )}
      {first && <Separator className="split-handle" aria-label={`Resize the ${name}`} />}
      <Panel id={`${name}-second`} minSize={minSize}>
        {second}
      </Panel>
    </Group>
  );
}
