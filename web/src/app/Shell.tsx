import "./shell.css";

import { Lock } from "lucide-react";
import { useEffect } from "react";
import { useLocation } from "wouter";
import type { Me } from "../api/types";
import { stayCurrent } from "../live/connection";
import { OpenTabs } from "../openTabs/OpenTabs";
import { openPalette } from "../palette/Palette";
import { useLostWorkspace } from "../session/useLostWorkspace";
import { DropToImport } from "../transfer/DropToImport";
import { DialogHost } from "../ui/dialogs";
import { EmptyState } from "../ui/feedback";
import { useWindowIsWiderThan } from "../ui/hooks";
import { useShortcut } from "../ui/shortcuts";
import { Split } from "../ui/Split";
import { Toasts } from "../ui/toasts";
import { UnsavedVariablesBanner } from "../variables/UnsavedVariables";
import { PageBoundary } from "./PageBoundary";
import { Routes } from "./Routes";
import { Sidebar } from "./Sidebar";
import { SidebarDrawer } from "./SidebarDrawer";

/** In a narrower window the page would have no room beside the sidebar. */
const SIDE_BY_SIDE_FROM = 760;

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
      <Split name="sidebar" size={280} minSize={200}>
        {wide && <Sidebar me={me} />}
        <div className="fill">
          <header className="row top-bar">
            {!wide && <SidebarDrawer me={me} />}
            <OpenTabs />
          </header>
          <main className="fill">
            <UnsavedVariablesBanner />
            <PageBoundary location={location}>{isLost ? <LostWorkspace /> : <Routes />}</PageBoundary>
          </main>
        </div>
      </Split>
      <DropToImport me={me} />
      <DialogHost />
      <Toasts />
    </>
  );
}
