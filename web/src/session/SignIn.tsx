import "./session.css";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { signIn } from "../api/session";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/feedback";
import { Field, TextInput } from "../ui/fields";
import { useTitle } from "../ui/hooks";

export function SignIn({ linkError }: { linkError?: Error }) {
  const [token, setToken] = useState("");
  const attempt = useMutation({ mutationFn: signIn });
  useTitle("Sign in");
  return (
    <main className="sign-in">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate({ token: token.trim() });
        }}
      >
        <img src="/favicon.svg" alt="" width={36} height={36} />
        <div className="stack tight">
          <h1>Sign in to hushpost</h1>
          <p className="soft">Open the link that the server printed when it started, or enter a token.</p>
        </div>
        {attempt.isIdle && <ErrorNotice title="That link did not work" error={linkError} />}
        <Field label="Token" hint="The administrator's token is in the server's data directory.">
          <TextInput label="Token" type="password" autoFocus required value={token} onChange={setToken} />
        </Field>
        <ErrorNotice error={attempt.error} />
        <Button type="submit" variant="primary" busy={attempt.isPending}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
