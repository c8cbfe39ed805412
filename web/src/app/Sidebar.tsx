import { Import, Plus, Search } from "lucide-react";
import { Link } from "wouter";
import type { Me } from "../api/types";
import { Inbox } from "../approvals/Inbox";
import { UnsavedMenu } from "../drafts/UnsavedMenu";
import { OfflineNotice } from "../live/OfflineNotice";
import { openPalette } from "../palette/Palette";
import { AccountMenu } from "../session/AccountMenu";
import { mayImport, mayStartWorkspace } from "../team/permissions";
import { newWorkspace } from "../things/actions";
import { openImport } from "../transfer/openImport";
import { Tree } from "../tree/Tree";
import { IconButton } from "../ui/Button";
import { MOD } from "../ui/shortcuts";

export function Sidebar({ me }: { me: Me }) {
  return (
    <nav className="fill sidebar" aria-label="Sidebar">
      <div className="row brand">
        <Link className="row" href="/">
          <img src="/favicon.svg" alt="" width={22} height={22} />
          hushpost
        </Link>
        <div className="row tight">
          {mayImport(me) && <IconButton icon={Import} label="Import a collection" onClick={() => openImport()} />}
          {mayStartWorkspace(me) && <IconButton icon={Plus} label={newWorkspace.label} onClick={newWorkspace.run} />}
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
  );
}
