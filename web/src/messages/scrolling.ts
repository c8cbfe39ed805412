/** Where a view of a stream is scrolled to, and whether it follows the end as more arrives. */

export interface ScrollPosition {
  top: number;
  followsEnd: boolean;
}

/** Less than a line, and more than what zooming rounds away. */
const END_SLACK_PX = 8;

/** Only a live stream's position is kept. One from history opens at its start. */
const positions = new Map<string, ScrollPosition>();

export function scrollPositionOf(viewId: string, isLive: boolean): ScrollPosition {
  const position = positions.get(viewId) ?? { top: 0, followsEnd: isLive };
  if (isLive) positions.set(viewId, position);
  return position;
}

/** Scrolling up stops the following, and reaching the end takes it up again. Growth alone changes nothing. */
export function noteScroll(position: ScrollPosition, { scrollTop, scrollHeight, clientHeight }: Element) {
  const isAtEnd = scrollHeight - scrollTop - clientHeight < END_SLACK_PX;
  if (isAtEnd) position.followsEnd = true;
  else if (scrollTop < position.top) position.followsEnd = false;
  position.top = scrollTop;
}

export function scrollToEnd(position: ScrollPosition, element: Element) {
  element.scrollTop = element.scrollHeight;
  noteScroll(position, element);
}

/** For when the content has grown. */
export function keepFollowing(position: ScrollPosition, element: Element) {
  // The user may have scrolled since the last scroll event.
  if (element.scrollTop !== position.top) noteScroll(position, element);
  if (position.followsEnd) scrollToEnd(position, element);
}

export function stopFollowing(position: ScrollPosition) {
  position.followsEnd = false;
}
