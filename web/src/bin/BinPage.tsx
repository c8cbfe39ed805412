import { useInfiniteQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { deletedWorkspacesQuery } from "../api/bin";
import { mayMake } from "../team/permissions";
import { useTitle } from "../ui/hooks";
import { Listing } from "../ui/Listing";
import { BinTable } from "./BinTable";

const TITLE = "Deleted workspaces";
const ABOUT =
  "A workspace that you own waits here once it is deleted. Restore brings back all but its service tokens. Anything else is in its workspace's Bin tab.";

export function BinPage() {
  const query = useInfiniteQuery(deletedWorkspacesQuery);
  const mayRestore = mayMake("workspace");
  const about = mayRestore ? ABOUT : `${ABOUT} On this server, only the administrator restores a workspace.`;
  useTitle(TITLE);

  return (
    <>
      <header className="page-header row">
        <h1>{TITLE}</h1>
      </header>
      <div className="tab-panel">
        <Listing query={query} icon={Trash2} title="Bin" none="No workspace is in the bin" about={about}>
          {(entries) => <BinTable entries={entries} mayRestore={mayRestore} mayDelete />}
        </Listing>
      </div>
    </>
  );
}
