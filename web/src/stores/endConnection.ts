import { deleteStore } from "../api/secretStores";
import type { SecretStore } from "../api/types";
import { confirm } from "../ui/dialogs";
import { isLoan, storeKinds } from "./kinds";

export function askToEndConnection(store: SecretStore) {
  const { title } = storeKinds[store.kind];
  const end = () => deleteStore(store.id);

  if (isLoan(store)) {
    const consequence =
      "From now on, a send that needs one of its secrets is blocked, also in a run that is under way. Only the administrator can lend it again.";
    confirm(`End the loan for ${title}?`, consequence, "End the loan", end);
  } else {
    const consequence = "Its credential is deleted, and a send that needs one of its secrets is blocked.";
    confirm(`Disconnect ${title}?`, consequence, "Disconnect", end);
  }
}
