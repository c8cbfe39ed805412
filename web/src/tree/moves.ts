import type { Folder, SavedRequest, Thing } from "../api/types";
import type { Children } from "../things/children";

export interface Move {
  thing: Folder | SavedRequest;
  /** A folder, or the project. */
  parentId: string;
  /** Counts the siblings at the destination, without the one that moves. */
  position: number;
}

function withMove(children: Children, { thing, parentId, position }: Move): Children {
  const isMoved = ({ id }: Thing) => id === thing.id;
  const source = [...children].find(([, siblings]) => siblings.some(isMoved));
  if (!source) return children;

  const [sourceId, siblings] = source;
  const moved = new Map(children);
  const index = siblings.findIndex(isMoved);
  moved.set(sourceId, siblings.toSpliced(index, 1));
  moved.set(parentId, (moved.get(parentId) ?? []).toSpliced(position, 0, siblings[index] ?? thing));
  return moved;
}

/** The tree as it will be once the server has made `moves`. */
export const withMoves = (children: Children, moves: Move[]) => moves.reduce(withMove, children);
