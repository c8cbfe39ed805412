/** The tree shows a move at once, so that the next one starts from there. The server gets them one after another. */

import { create } from "zustand";
import { moveThing } from "../api/things";
import { toastFailure } from "../ui/toasts";
import type { Move } from "./moves";

/** The first one is under way. */
export const useMoveQueue = create<{ moves: Move[] }>(() => ({ moves: [] }));

const queued = () => useMoveQueue.getState().moves;

async function sendMoves() {
  try {
    for (let move = queued()[0]; move; move = queued()[0]) {
      const { thing, parentId, position } = move;
      await moveThing(thing, parentId === thing.projectId ? null : parentId, position);
      useMoveQueue.setState({ moves: queued().slice(1) });
    }
  } catch (error) {
    // The later moves counted on this one.
    useMoveQueue.setState({ moves: [] });
    toastFailure(`Not moved. ${(error as Error).message}`);
  }
}

export function queueMove(move: Move) {
  const earlier = queued();
  const replacesLast = earlier.length > 1 && earlier.at(-1)?.thing.id === move.thing.id;
  useMoveQueue.setState({ moves: [...(replacesLast ? earlier.slice(0, -1) : earlier), move] });
  if (earlier.length === 0) void sendMoves();
}
