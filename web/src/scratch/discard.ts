import { dropDraft } from "../drafts/store";
import { letOtherBodiesGo } from "../request/otherBodies";
import { forgetExecution } from "./lastResponse";

export function discardScratch(id: string) {
  dropDraft(id);
  forgetExecution(id);
  letOtherBodiesGo(id);
}
