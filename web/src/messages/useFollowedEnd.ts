import { useLayoutEffect, useState, type RefObject } from "react";
import { keepFollowing, noteScroll, scrollToEnd, stopFollowing, type ScrollPosition } from "./scrolling";

/** Keeps a pane at its end as `length` grows or the pane shrinks, unless the user has scrolled up. */
export function useFollowedEnd(pane: RefObject<HTMLElement | null>, position: ScrollPosition, length: number) {
  const [followsEnd, setFollowsEnd] = useState(position.followsEnd);

  useLayoutEffect(() => {
    const element = pane.current;
    if (!element) return;
    element.scrollTo({ top: position.top });

    const observer = new ResizeObserver(() => position.followsEnd && scrollToEnd(position, element));
    observer.observe(element);
    return () => observer.disconnect();
  }, [pane, position]);

  useLayoutEffect(() => {
    if (pane.current) keepFollowing(position, pane.current);
  }, [pane, position, length]);

  function onScroll() {
    if (pane.current) noteScroll(position, pane.current);
    setFollowsEnd(position.followsEnd);
  }

  function goToEnd() {
    if (pane.current) scrollToEnd(position, pane.current);
    setFollowsEnd(true);
  }

  function stayHere() {
    stopFollowing(position);
    setFollowsEnd(false);
  }

  return { followsEnd, onScroll, goToEnd, stayHere };
}
