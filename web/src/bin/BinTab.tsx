import { useInfiniteQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { binQuery } from "../api/bin";
import type { ScopeProps } from "../scope/panels";
import { useMay } from "../team/permissions";
import { Listing } from "../ui/Listing";
import { BinTable } from "./BinTable";

const ABOUT = "What is deleted in this workspace waits here. Restore brings it back with all that it held.";

export function BinTab({ scope }: ScopeProps<"workspace">) {
  const query = useInfiniteQuery(binQuery(scope.id));
  const mayRestore = useMay("editor");
  const mayDelete = useMay("owner");

  return (
    <Listing query={query} icon={Trash2} title="Bin" none="The bin is empty" about={ABOUT}>
      {(entries) => <BinTable entries={entries} mayRestore={mayRestore} mayDelete={mayDelete} />}
    </Listing>
  );
}
