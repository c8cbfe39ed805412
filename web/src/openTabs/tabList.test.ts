import { expect, test } from "vitest";
import {
  lastShownId,
  MOST_TABS,
  neighbourOf,
  NO_TABS,
  withClosed,
  withKept,
  withMoved,
  withOpened,
  type TabList,
} from "./tabList";

const never = () => false;
const idsOf = ({ tabs }: TabList) => tabs.map(({ id }) => id);
const look = (list: TabList, id: string) => withOpened(list, { id, isPassing: true }, never);
const kept = (...ids: string[]) => ids.reduce((list, id) => withOpened(list, { id }, never), NO_TABS);

test("a request that was only looked at gives its place to the next", () => {
  const list = look(withOpened(look(NO_TABS, "a"), { id: "b" }, never), "c");
  expect(idsOf(list)).toEqual(["c", "b"]);
  expect(list.recentIds).toEqual(["c", "b", "a"]);
});

test("a kept tab stays, also when it is looked at again", () => {
  const list = withKept(look(NO_TABS, "a"), "a");
  expect(idsOf(look(look(list, "a"), "b"))).toEqual(["a", "b"]);
});

test("past the limit, the tab that was used longest ago closes, unless it holds work", () => {
  const ids = Array.from({ length: MOST_TABS }, (_, number) => String(number));
  const list = withOpened(look(kept(...ids), "1"), { id: "new" }, (id) => id === "0");
  expect(idsOf(list)).toEqual([...ids.filter((id) => id !== "2"), "new"]);
});

test("a tab moves within the row, and not past its ends", () => {
  const list = kept("a", "b", "c");
  expect(idsOf(withMoved(list, "a", 2))).toEqual(["b", "c", "a"]);
  expect(withMoved(list, "a", -1)).toBe(list);
  expect(withMoved(list, "c", 3)).toBe(list);
});

test("closing leads to the next tab on the right, or else on the left", () => {
  const list = kept("a", "b", "c");
  expect(neighbourOf(list, "a", ["a", "b"])?.id).toBe("c");
  expect(neighbourOf(list, "c", ["c"])?.id).toBe("b");
  expect(neighbourOf(list, "c", ["a", "b", "c"])).toBeUndefined();
  expect(lastShownId(withClosed(list, ["c"]))).toBe("b");
});
