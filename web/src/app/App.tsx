import { useQuery } from "@tanstack/react-query";
import { meQuery } from "../api/session";
import { useSignInLink } from "../session/link";
import { SignIn } from "../session/SignIn";
import { Loaded, Loading } from "../ui/feedback";
import { Shell } from "./Shell";

/** Sign-in takes the page's place without changing its URL, so a shared link and any drafts outlast it. */
export function App() {
  const link = useSignInLink();
  const me = useQuery({ ...meQuery, enabled: !link.pending });
  if (link.pending) return <Loading />;
  return <Loaded query={me}>{(user) => (user ? <Shell me={user} /> : <SignIn linkError={link.error} />)}</Loaded>;
}
