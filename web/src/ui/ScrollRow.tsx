import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode, type WheelEvent } from "react";

/** How much of its width a press of an arrow scrolls. */
const STEP = 0.6;

interface ScrollRowProps {
  /** Selects the child that is brought into view, at first and whenever `currentKey` changes. */
  current: string;
  currentKey: string | undefined;
  /** One element, which is as wide as what it holds. */
  children: ReactNode;
}

/** A row that scrolls sideways instead of wrapping. Its arrows are for the pointer: the focus scrolls it by itself. */
export function ScrollRow({ current, currentKey, children }: ScrollRowProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [hasMoreBefore, setHasMoreBefore] = useState(false);
  const [hasMoreAfter, setHasMoreAfter] = useState(false);

  function measure({ scrollLeft, clientWidth, scrollWidth }: HTMLElement) {
    setHasMoreBefore(scrollLeft > 1);
    setHasMoreAfter(scrollLeft + clientWidth < scrollWidth - 1);
  }

  useEffect(() => {
    const row = scroller.current;
    if (!row) return;

    const observer = new ResizeObserver(() => {
      reveal(row, row.querySelector(current));
      measure(row);
    });
    for (const element of [row, ...row.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [current, currentKey]);

  function step(direction: number) {
    const row = scroller.current;
    row?.scrollBy({ left: direction * row.clientWidth * STEP });
  }

  function turnWheel({ currentTarget, deltaX, deltaY }: WheelEvent) {
    if (deltaX === 0) currentTarget.scrollBy({ left: deltaY });
  }

  return (
    <div className="scroll-row">
      <div ref={scroller} onScroll={(event) => measure(event.currentTarget)} onWheel={turnWheel}>
        {children}
      </div>
      {hasMoreBefore && (
        <span className="scroll-arrow before" onClick={() => step(-1)}>
          <ChevronLeft />
        </span>
      )}
      {hasMoreAfter && (
        <span className="scroll-arrow after" onClick={() => step(1)}>
          <ChevronRight />
        </span>
      )}
    </div>
  );
}

const ARROW_WIDTH = 28;

/** Unlike `scrollIntoView`, it moves nothing around the row. */
function reveal(row: HTMLElement, child: Element | null) {
  if (!child) return;

  const outer = row.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  const hiddenBefore = Math.max(0, outer.left + ARROW_WIDTH - inner.left);
  const hiddenAfter = Math.max(0, inner.right + ARROW_WIDTH - outer.right);
  row.scrollBy({ left: hiddenAfter - hiddenBefore });
}
