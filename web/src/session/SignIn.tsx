import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { hasStatus } from "../api/client";
import { signIn } from "../api/session";
import { signInOptionsQuery } from "../api/signOn";
import type { SignInOptions } from "../api/types";
import { Button } from "../ui/Button";
import { ErrorNotice, Loaded, Notice } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { FormPage } from "./FormPage";
import { PasswordField } from "./PasswordField";
import { signOn, useSignOnRefusal } from "./signOn";

type Way = "provider" | "password" | "token";

const switchLabels: Record<Way, string> = {
  provider: "Use single sign-on",
  password: "Use a password",
  token: "Use a token",
};

/** The first is the one that the page opens with. */
function waysOf({ singleSignOn, passwords }: SignInOptions) {
  const ways: Way[] = [];
  if (singleSignOn) ways.push("provider");
  if (passwords) ways.push("password");
  ways.push("token");
  return ways;
}

function SignInHelp() {
  return (
    <details className="soft small sign-in-help">
      <summary>Cannot sign in?</summary>
      <p>Ask the administrator for a new invitation link.</p>
      <p>If you run this server, open the link that it printed when it started.</p>
    </details>
  );
}

interface SignInProps {
  linkError?: Error;
  sessionEnded: boolean;
}

export function SignIn(props: SignInProps) {
  const options = useQuery(signInOptionsQuery);
  return <Loaded query={options}>{(loaded) => <SignInForm ways={waysOf(loaded)} {...props} />}</Loaded>;
}

function SignInForm({ ways, linkError, sessionEnded }: SignInProps & { ways: Way[] }) {
  const [way, setWay] = useState(ways[0]);
  const [token, setToken] = useState("");
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({ mutationFn: signIn });
  const signOnRefusal = useSignOnRefusal();

  function switchTo(other: Way) {
    attempt.reset();
    setWay(other);
  }

  function submit() {
    if (way === "provider") return signOn(location.pathname + location.search + location.hash);
    attempt.mutate(way === "token" ? { token: token.trim() } : { email, password });
  }

  return (
    <FormPage title="Sign in to hushpost" shortTitle="Sign in" onSubmit={submit}>
      {attempt.isIdle && <ErrorNotice title="That link did not work" error={linkError} />}
      {attempt.isIdle && sessionEnded && (
        <Notice tone="warn" alert title="Your session has ended">
          Sign in again to go on where you were, with any unsaved edits.
        </Notice>
      )}
      {way === "provider" && signOnRefusal && (
        <Notice tone="bad" alert title="Single sign-on did not work">
          {signOnRefusal}
        </Notice>
      )}
      {way === "token" && (
        <PasswordField
          label="Token"
          hint="The administrator's token is in the server's data directory."
          autoComplete="off"
          autoFocus
          value={token}
          onChange={setToken}
        />
      )}
      {way === "password" && (
        <>
          <TextField
            label="Email"
            inputMode="email"
            autoComplete="username"
            autoFocus
            required
            value={email}
            onChange={setEmail}
          />
          <PasswordField label="Password" value={password} onChange={setPassword} />
        </>
      )}
      {way === "password" && hasStatus(attempt.error, 401) ? (
        <Notice tone="bad" alert>
          The email or the password is wrong. The administrator can give you a link to choose a new password.
        </Notice>
      ) : (
        <ErrorNotice error={attempt.error} />
      )}
      <div className="stack tight">
        {way === "provider" ? (
          <Button key="provider" type="submit" variant="primary" autoFocus>
            Sign in with single sign-on
          </Button>
        ) : (
          <Button type="submit" variant="primary" busy={attempt.isPending}>
            Sign in
          </Button>
        )}
        {ways
          .filter((other) => other !== way)
          .map((other) => (
            <Button key={other} variant="ghost" onClick={() => switchTo(other)}>
              {switchLabels[other]}
            </Button>
          ))}
      </div>
      <SignInHelp />
    </FormPage>
  );
}
