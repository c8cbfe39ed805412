import "./palette.css";

import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { DialogFrame, openDialog } from "../ui/dialogs";
import { lazyPart } from "../ui/lazy";
import type { PaletteSearchProps } from "./PaletteSearch";

/** Takes what is typed until the search has been fetched. */
function EarlyField({ query, onQueryChange }: PaletteSearchProps) {
  return (
    <div className="row palette-input">
      <Search />
      <input aria-label="Search" value={query} onChange={({ target }) => onQueryChange(target.value)} />
    </div>
  );
}

const PaletteSearch = lazyPart(() => import("./PaletteSearch"), "PaletteSearch", EarlyField);

function Palette() {
  const [query, setQuery] = useState("");
  return (
    <DialogFrame className="palette">
      <Dialog.Title className="visually-hidden">Search and commands</Dialog.Title>
      <PaletteSearch query={query} onQueryChange={setQuery} />
    </DialogFrame>
  );
}

export function openPalette() {
  openDialog(<Palette />);
}
