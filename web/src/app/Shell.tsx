import "./shell.css";

import { Import, Plus, Search } from "lucide-react";
import { Link, useLocation } from "wouter";
import type { Me } from "../api/types";
import { openPalette } from "../palette/Palette";
import { AccountMenu } from "../session/AccountMenu";
import { isPerson } from "../team/roles";
import { newWorkspace } from "../things/actions";
import { DropToImport, mayImport } from "../transfer/DropToImport";
import { openImport } from "../transfer/ImportDialog";
import { Tree } from "../tree/Tree";
import { IconButton } from "../ui/Button";
import { DialogHost } from "../ui/dialogs";
import { MOD, useShortcut } from "../ui/hooks";
import { Split } from "../ui/Split";
import { Toasts } from "../ui/toasts";
import { PageBoundary } from "./PageBoundary";
import { Routes } from "./Routes";

export function Shell({ me }: { me: Me }) {
  const [location] = useLocation();
  useShortcut("k", openPalette);
  return (
    <>
      <Split name="sidebar" size={264} minSize={200}>
        <nav className="fill sidebar" aria-label="Sidebar">
          <div className="row brand">
            <Link className="row" href="/">
              <img src="/favicon.svg" alt="" width={22} height={22} />
              hushpost
            </Link>
            <div className="row tight">
              {mayImport(me) && <IconButton icon={Import} label="Import a collection" onClick={() => openImport()} />}
              {isPerson(me) && <IconButton icon={Plus} label={newWorkspace.label} onClick={newWorkspace.run} />}
            </div>
          </div>
          <button type="button" className="row search" onClick={openPalette}>
            <Search />
            <span className="grow">Search</span>
            <kbd>{MOD} K</kbd>
          </button>
          <Tree />
          <AccountMenu me={me} />
        </nav>
        <main className="fill">
          <PageBoundary location={location}>
            <Routes />
          </PageBoundary>
        </main>
      </Split>
      <DropToImport me={me} />
      <DialogHost />
      <Toasts />
    </>
  );
}
