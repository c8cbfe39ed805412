import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { hasStatus } from "../api/client";
import { signIn } from "../api/session";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/feedback";
import { Field, TextInput } from "../ui/fields";
import { DoorForm } from "./DoorForm";
import { PasswordField } from "./PasswordField";

interface SignInProps {
  linkError?: Error;
  sessionEnded: boolean;
}

export function SignIn({ linkError, sessionEnded }: SignInProps) {
  const [byToken, setByToken] = useState(false);
  const [token, setToken] = useState("");
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({ mutationFn: signIn });

  function switchWay() {
    attempt.reset();
    setByToken(!byToken);
  }

  return (
    <DoorForm
      title="Sign in to hushpost"
      shortTitle="Sign in"
      about="If you run this server, you can also open the link that it printed when it started."
      onSubmit={() => attempt.mutate(byToken ? { token: token.trim() } : { email, password })}
    >
      {attempt.isIdle && <ErrorNotice title="That link did not work" error={linkError} />}
      {attempt.isIdle && sessionEnded && (
        <Notice tone="warn" alert title="Your session has ended">
          Sign in again to go on where you were, with any unsaved edits.
        </Notice>
      )}
      {byToken ? (
        <PasswordField
          label="Token"
          hint="The administrator's token is in the server's data directory."
          autoComplete="off"
          autoFocus
          value={token}
          onChange={setToken}
        />
      ) : (
        <>
          <Field label="Email">
            <TextInput
              label="Email"
              inputMode="email"
              autoComplete="username"
              autoFocus
              required
              value={email}
              onChange={setEmail}
            />
          </Field>
          <PasswordField label="Password" value={password} onChange={setPassword} />
        </>
      )}
      {!byToken && hasStatus(attempt.error, 401) ? (
        <Notice tone="bad" alert>
          The email or the password is wrong. The administrator can give you a link to choose a new password.
        </Notice>
      ) : (
        <ErrorNotice error={attempt.error} />
      )}
      <div className="stack tight">
        <Button type="submit" variant="primary" busy={attempt.isPending}>
          Sign in
        </Button>
        <Button variant="ghost" onClick={switchWay}>
          {byToken ? "Use a password" : "Use a token"}
        </Button>
      </div>
    </DoorForm>
  );
}
