import { openDialog } from "../ui/dialogs";
import { lazyDialog } from "../ui/lazy";
import type { Fields } from "../variables/fields";
import type { Places } from "./DefineDialog";

const DefineDialog = lazyDialog(() => import("./DefineDialog"), "DefineDialog");

export function defineVariable(initial: Partial<Fields>, places: Places) {
  openDialog(<DefineDialog initial={initial} places={places} />);
}
