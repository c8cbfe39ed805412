import type { Folder } from "../api/types";
import { Overview } from "../scope/Overview";
import type { ScopeProps } from "../scope/panels";
import { Notice } from "../ui/feedback";

/** Stands in the place of a folder's tabs, where the server gives only its name. */
export function FolderAboveReach(props: ScopeProps & { scope: Folder }) {
  return (
    <div className="tab-panel">
      <div className="padded">
        <Notice tone="plain">Your limits reach only a part of this folder, so its own settings are not shown.</Notice>
      </div>
      <Overview {...props} />
    </div>
  );
}
