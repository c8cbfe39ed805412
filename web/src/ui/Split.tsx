import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { browserStorage } from "./storage";

type Orientation = "horizontal" | "vertical";

interface SplitProps {
  /** Names the divider, and the place where the browser remembers its position. */
  name: string;
  orientation?: Orientation;
  /** The first pane's size until the divider is moved: pixels as a number, or a CSS length such as "50%". */
  size: number | string;
  minSize: number;
  /** Without a first pane the second has all the room, and keeps its state. */
  children: [ReactNode, ReactNode];
}

/** How far each key moves the divider, in percent. */
const STEPS: Record<Orientation, Record<string, number | undefined>> = {
  horizontal: { ArrowLeft: -5, ArrowRight: 5, Home: -100, End: 100 },
  vertical: { ArrowUp: -5, ArrowDown: 5, Home: -100, End: 100 },
};

/** Where an element starts along the split, and how long it is, in pixels. */
function extentOf(element: Element | null, orientation: Orientation) {
  const { left, top, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
  return orientation === "horizontal" ? { start: left, length: width } : { start: top, length: height };
}

function readShare(key: string, pane: string) {
  try {
    const share: unknown = JSON.parse(browserStorage.getItem(key) ?? "{}")[pane];
    return typeof share === "number" ? share : undefined;
  } catch {
    return undefined;
  }
}

/** The first pane's share in percent, once the user has chosen one. Browsers hold it under this key and in this form. */
function useShare(name: string, orientation: Orientation) {
  const key = `react-resizable-panels:hushpost.${name}.${orientation}`;
  const pane = `${name}-first`;
  const [moved, setMoved] = useState<Record<string, number | undefined>>({});

  function setShare(share: number | undefined) {
    setMoved({ ...moved, [key]: share });
    browserStorage.setItem(key, JSON.stringify({ [pane]: share }));
  }

  return { share: moved[key] ?? readShare(key, pane), setShare };
}

/** Two panes and a divider that the pointer or the arrow keys move. A double click puts it back. */
export function Split({ name, orientation = "horizontal", size, minSize, children: [first, second] }: SplitProps) {
  const { share, setShare } = useShare(name, orientation);
  const [shownShare, setShownShare] = useState(50);
  const whole = useRef<HTMLDivElement>(null);
  const firstPane = useRef<HTMLDivElement>(null);
  const firstId = useId();
  const hasFirst = Boolean(first);

  useLayoutEffect(() => {
    const room = extentOf(whole.current, orientation).length || 1;
    setShownShare((100 * extentOf(firstPane.current, orientation).length) / room);
  }, [share, orientation, hasFirst]);

  function moveTo(wanted: number) {
    const least = Math.min(50, (100 * minSize) / extentOf(whole.current, orientation).length);
    setShare(Math.min(Math.max(wanted, least), 100 - least));
  }

  function drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { start, length } = extentOf(whole.current, orientation);
    const position = orientation === "horizontal" ? clientX : clientY;
    moveTo((100 * (position - start)) / length);
  }

  function step(event: KeyboardEvent) {
    const change = STEPS[orientation][event.key];
    if (change === undefined) return;
    event.preventDefault();
    moveTo(shownShare + change);
  }

  const firstSize = share === undefined ? size : `${share}%`;
  const least = { [orientation === "horizontal" ? "minWidth" : "minHeight"]: `min(${minSize}px, 50%)` };
  return (
    <div ref={whole} className="split" data-orientation={orientation}>
      {first && (
        <div ref={firstPane} id={firstId} className="split-pane" style={{ flexBasis: firstSize, ...least }}>
          {first}
        </div>
      )}
      {first && (
        <div
          className="split-handle"
          role="separator"
          tabIndex={0}
          aria-label={`Resize the ${name}`}
          aria-controls={firstId}
          aria-orientation={orientation === "horizontal" ? "vertical" : "horizontal"}
          aria-valuenow={Math.round(shownShare)}
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={drag}
          onKeyDown={step}
          onDoubleClick={() => setShare(undefined)}
        />
      )}
      <div className="split-pane" style={{ flex: "1 1 0", ...least }}>
        {second}
      </div>
    </div>
  );
}
