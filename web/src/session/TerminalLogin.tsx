import { useMutation } from "@tanstack/react-query";
import { Link } from "wouter";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import { approveLogin } from "../api/team";
import type { Me } from "../api/types";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/feedback";
import { formatDate } from "../ui/format";
import { FormPage } from "./FormPage";
import { readTerminalLink, type TerminalLink } from "./terminalLink";

const SHORT_TITLE = "Sign a terminal in";

const goHome = () => navigate("/", { replace: true });

/** The page on which a person approves `hushpost login`. */
export function TerminalLogin({ me }: { me: Me }) {
  const link = readTerminalLink(useLocationProperty(() => location.hash));
  if (link) return <Approval key={link.hash} me={me} link={link} />;
  return (
    <FormPage
      title="This link is incomplete"
      shortTitle={SHORT_TITLE}
      about="Copy the whole link that hushpost login printed. A terminal may have broken it into two lines."
      onSubmit={goHome}
    >
      <Button type="submit">Go to hushpost</Button>
    </FormPage>
  );
}

function Approval({ me, link }: { me: Me; link: TerminalLink }) {
  const approval = useMutation({ mutationFn: approveLogin });

  if (approval.data) {
    const { name, expiresAt } = approval.data;
    return (
      <FormPage
        title="The terminal is signed in"
        shortTitle={SHORT_TITLE}
        about="You can close this page."
        onSubmit={goHome}
      >
        <p>
          Its token is “{name}”{expiresAt && `, and lasts until ${formatDate(expiresAt)}`}. You can revoke it among{" "}
          <Link href="/account/tokens">your tokens</Link>.
        </p>
      </FormPage>
    );
  }

  return (
    <FormPage
      title="Sign a terminal in?"
      shortTitle={SHORT_TITLE}
      about={`It will act as ${me.name}, in all your workspaces. Check that your terminal shows this code:`}
      onSubmit={() => approval.mutate({ hash: link.hash, name: link.tokenName })}
    >
      <p className="mono login-code">{link.code}</p>
      <Notice tone="warn">
        <p>Approve only if you have just run hushpost login yourself. If someone sent you this link, cancel.</p>
      </Notice>
      <ErrorNotice error={approval.error} />
      <div className="stack tight">
        <Button type="submit" variant="primary" busy={approval.isPending}>
          Approve
        </Button>
        <Button variant="ghost" onClick={goHome}>
          Cancel
        </Button>
      </div>
    </FormPage>
  );
}
