import { navigate } from "wouter/use-browser-location";
import type { Me } from "../api/types";
import { useMe } from "../session/useMe";
import { LoansTab } from "../stores/LoansTab";
import { AuditLog } from "../team/AuditLog";
import { isPerson } from "../team/permissions";
import { Tokens } from "../team/Tokens";
import { Badge, NotFound } from "../ui/feedback";
import { useTitle } from "../ui/hooks";
import { Tabs, type Tab } from "../ui/Tabs";
import { SignInTab } from "./SignInTab";
import { SignOnTab } from "./SignOnTab";
import { UsersTab } from "./UsersTab";

const tabs: Tab<{ me: Me }>[] = [
  { id: "sign-in", title: "Sign-in", Panel: SignInTab },
  { id: "tokens", title: "Personal tokens", Panel: () => <Tokens /> },
  { id: "users", title: "Users", Panel: UsersTab, when: ({ me }) => me.admin },
  { id: "single-sign-on", title: "Single sign-on", Panel: SignOnTab, when: ({ me }) => me.admin },
  { id: "loans", title: "Loans", Panel: LoansTab, when: ({ me }) => me.admin },
  { id: "audit", title: "Audit log", Panel: () => <AuditLog />, when: ({ me }) => me.admin },
];

export function AccountPage({ tab }: { tab?: string }) {
  const me = useMe();
  useTitle("Your account");
  if (!me || !isPerson(me)) return <NotFound />;
  return (
    <>
      <header className="page-header row">
        <h1 className="truncate">{me.name}</h1>
        <Badge>your account</Badge>
        <span className="soft truncate">{me.email}</span>
      </header>
      <Tabs
        label="Parts of your account"
        tabs={tabs}
        props={{ me }}
        value={tab}
        onChange={(id) => navigate(`/account/${id}`, { replace: true })}
      />
    </>
  );
}
