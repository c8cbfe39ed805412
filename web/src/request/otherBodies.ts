/** What was typed into a body before another type was chosen, so that choosing its type again brings it back. */

import equal from "fast-deep-equal";
import { create } from "zustand";
import type { Body } from "../api/types";
import { withChanges } from "../ui/withChanges";
import { bodyKinds } from "./bodies";
import type { RequestDraft } from "./edited";

interface OtherBodies {
  byType: Partial<Record<Body["type"], Body>>;
  /** JSON and Text are two readings of one text. */
  text?: string;
}

/** By request. It lasts as long as the page. */
const otherBodies = new Map<string, OtherBodies>();

/** By request, the types whose typed bodies a reload would lose without the user's word. */
export const useTypesLeftOut = create<Record<string, Body["type"][] | undefined>>(() => ({}));

const hasText = (type: Body["type"]) => "text" in bodyKinds[type].blank;

/** Whether choosing `next` takes something that was typed into `left` off the screen. */
function leavesTypingOut(left: Body, next: Body["type"]) {
  if ("text" in left) return left.text !== "" && !hasText(next);
  return !equal(left, bodyKinds[left.type].blank);
}

function noteTypeChange(id: string, edited: Body | undefined, next: Body["type"]) {
  const comesBack = (type: Body["type"]) => type === next || (hasText(type) && hasText(next));
  const types = (useTypesLeftOut.getState()[id] ?? []).filter((type) => !comesBack(type));
  if (edited && leavesTypingOut(edited, next)) types.push(edited.type);
  useTypesLeftOut.setState({ [id]: types });
}

/** The user has settled on the body that is chosen, so the page no longer warns about the others. */
export const letOtherBodiesGo = (id: string) => useTypesLeftOut.setState({ [id]: undefined });

export const letAllOtherBodiesGo = () => useTypesLeftOut.setState({}, true);

export const hasBodiesLeftOut = () => Object.values(useTypesLeftOut.getState()).some((types) => types?.length);

/** Call it once. The browser then asks before a page is left with a typed body that would not come back. */
export function guardOtherBodies() {
  window.addEventListener("beforeunload", (event) => hasBodiesLeftOut() && event.preventDefault());
}

export function changeBodyType(draft: RequestDraft, type: Body["type"]) {
  const { id, body: saved } = draft.saved;
  const { body } = draft.value;
  const others = otherBodies.get(id) ?? { byType: {} };
  otherBodies.set(id, others);

  // What is saved is not remembered, since someone may save another by the time it is wanted.
  const edited = equal(body, saved) ? undefined : body;
  others.byType[body.type] = edited;
  if ("text" in body) others.text = edited && body.text;
  noteTypeChange(id, edited, type);

  const next = others.byType[type] ?? (saved.type === type ? saved : bodyKinds[type].blank);
  const { method = draft.value.method } = bodyKinds[type];
  if (!("text" in next)) return draft.change({ body: next, method });

  const text = others.text ?? ("text" in saved ? saved.text : "");
  const { paste } = "text" in body ? body : next;
  draft.change({ body: withChanges(next, { text, paste }) });
}
