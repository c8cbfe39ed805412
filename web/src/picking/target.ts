import { createContext } from "react";
import type { RequestDraft } from "../request/edited";

/** The request that a response on screen belongs to. */
export interface Target {
  draft: RequestDraft;
  /** Brings one of the request's tabs into view. */
  showTab: (tab: "captures" | "tests") => void;
}

/** Absent where the request is gone. */
export const TargetContext = createContext<Target | undefined>(undefined);
