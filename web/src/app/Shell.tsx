import "./shell.css";

import { Import, Lock, Plus, Search } from "lucide-react";
import { useEffect } from "react";
import { Link, useLocation } from "wouter";
import type { Me } from "../api/types";
import { Inbox } from "../approvals/Inbox";
import { UnsavedMenu } from "../drafts/UnsavedMenu";
import { stayCurrent } from "../live/connection";
import { OfflineNotice } from "../live/OfflineNotice";
import { openPalette } from "../palette/Palette";
import { AccountMenu } from "../session/AccountMenu";
import { useLostWorkspace } from "../session/useLostWorkspace";
import { isPerson } from "../team/roles";
import { newWorkspace } from "../things/actions";
import { DropToImport, mayImport } from "../transfer/DropToImport";
import { openImport } from "../transfer/ImportDialog";
import { Tree } from "../tree/Tree";
import { IconButton } from "../ui/Button";
import { DialogHost } from "../ui/dialogs";
import { EmptyState } from "../ui/feedback";
import { MOD, useShortcut, useWindowIsWiderThan } from "../ui/hooks";
import { Split } from "../ui/Split";
import { Toasts } from "../ui/toasts";
import { UnsavedVariablesBanner } from "../variables/UnsavedVariables";
import { PageBoundary } from "./PageBoundary";
import { Routes } from "./Routes";

/** In a narrower window the tree stands above the page, which would have no room beside it. */
const SIDE_BY_SIDE_FROM = 600;

function LostWorkspace() {
  return (
    <EmptyState icon={Lock} title="You no longer have access to this workspace">
      You were removed from it, or it was deleted. The page has forgotten what it had read there.
    </EmptyState>
  );
}

export function Shell({ me }: { me: Me }) {
  const [location] = useLocation();
  const isLost = useLostWorkspace(location);
  const wide = useWindowIsWiderThan(SIDE_BY_SIDE_FROM);
  useShortcut("k", openPalette);
  useEffect(() => stayCurrent(), []);
  return (
    <>
      <Split name="sidebar" orientation={wide ? "horizontal" : "vertical"} size={264} minSize={200}>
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
          <OfflineNotice />
          <Inbox />
          <UnsavedMenu />
          <AccountMenu me={me} />
        </nav>
        <main className="fill">
          <UnsavedVariablesBanner />
          <PageBoundary location={location}>{isLost ? <LostWorkspace /> : <Routes />}</PageBoundary>
        </main>
      </Split>
      <DropToImport me={me} />
      <DialogHost />
      <Toasts />
    </>
  );
}
