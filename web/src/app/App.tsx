import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import { useLocation, useRoute } from "wouter";
import { meQuery } from "../api/session";
import type { Me } from "../api/types";
import { keepDraftsOf } from "../drafts/keeping";
import { useSignInLink } from "../session/signInLink";
import { TERMINAL_LOGIN_PATH } from "../session/terminalLink";
import { useSessionEnded } from "../session/useSessionEnded";
import { useUserChanged } from "../session/useUserChanged";
import { Loaded, Loading } from "../ui/feedback";
import { lazyPart } from "../ui/lazy";
import { Shell } from "./Shell";

const ApprovalPage = lazyPart(() => import("../approvals/ApprovalPage"), "ApprovalPage");
const TerminalLogin = lazyPart(() => import("../session/TerminalLogin"), "TerminalLogin");
const Invitation = lazyPart(() => import("../session/Invitation"), "Invitation");
const SignIn = lazyPart(() => import("../session/SignIn"), "SignIn");

function SignedIn({ me }: { me: Me }) {
  const [location] = useLocation();
  const [isApproval, approval] = useRoute("/approvals/:id");

  if (isApproval) return <ApprovalPage me={me} id={approval.id} />;
  if (location === TERMINAL_LOGIN_PATH) return <TerminalLogin me={me} />;
  return <Shell me={me} />;
}

/** Sign-in takes the page's place without changing its URL, so a shared link and any drafts outlast it. */
export function App() {
  const link = useSignInLink();
  const me = useQuery({ ...meQuery, enabled: !link.pending });
  const anotherUser = useUserChanged(me.data);
  const sessionEnded = useSessionEnded(me.data);

  const userId = anotherUser ? undefined : me.data?.id;
  useLayoutEffect(() => {
    if (userId) keepDraftsOf(userId);
  }, [userId]);

  if (link.invitation) return <Invitation key={link.invitation} link={link.invitation} />;
  if (link.pending || anotherUser) return <Loading />;
  return (
    <Loaded query={me}>
      {(user) => (user ? <SignedIn me={user} /> : <SignIn linkError={link.error} sessionEnded={sessionEnded} />)}
    </Loaded>
  );
}
