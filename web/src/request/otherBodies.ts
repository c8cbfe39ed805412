/** What was typed into a body before another type was chosen, so that choosing its type again brings it back. */

import equal from "fast-deep-equal";
import type { Body } from "../api/types";
import { bodyKinds } from "./bodies";
import type { RequestDraft } from "./edited";

interface OtherBodies {
  byType: Partial<Record<Body["type"], Body>>;
  /** JSON and Text are two readings of one text. */
  text?: string;
}

/** By request. It lasts as long as the page. */
const otherBodies = new Map<string, OtherBodies>();

export function changeBodyType(draft: RequestDraft, type: Body["type"]) {
  const { id, body: saved } = draft.saved;
  const { body } = draft.value;
  const others = otherBodies.get(id) ?? { byType: {} };
  otherBodies.set(id, others);

  // What is saved is not remembered, since someone may save another by the time it is wanted.
  const edited = equal(body, saved) ? undefined : body;
  others.byType[body.type] = edited;
  if ("text" in body) others.text = edited && body.text;

  const next = others.byType[type] ?? (saved.type === type ? saved : bodyKinds[type].blank);
  const text = others.text ?? ("text" in saved ? saved.text : "");
  draft.change({ body: "text" in next ? { ...next, text } : next });
}
