import type { Capture, SavedRequest } from "../api/types";
import type { Draft } from "../drafts/useDraft";

/** A request with its unsaved edits on top. A new capture has no `secret` until a save decides it. */
export interface EditedRequest extends Omit<SavedRequest, "captures"> {
  captures: Capture[];
}

export type RequestDraft = Draft<SavedRequest, EditedRequest>;
