import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { hasStatus } from "../api/client";
import { signIn } from "../api/session";
import { signInOptionsQuery } from "../api/signOn";
import type { SignInOptions } from "../api/types";
import { Button } from "../ui/Button";
import { ErrorNotice, Loaded, Notice } from "../ui/feedback";
import { FormPage } from "./FormPage";
import { NewPasswordField } from "./PasswordField";
import { useSignInLink } from "./signInLink";
import { signOn } from "./signOn";

function whatFollows({ passwords, singleSignOn }: SignInOptions) {
  if (passwords) return "Choose a password. From then on, you sign in with it and your email.";
  if (singleSignOn) return "This link signs you in once. From then on, you use single sign-on.";
  return "This link signs you in once.";
}

export function Invitation({ link }: { link: string }) {
  const query = useQuery(signInOptionsQuery);
  const [password, setPassword] = useState("");
  const attempt = useMutation({
    mutationFn: signIn,
    onSuccess() {
      navigate("/", { replace: true });
      useSignInLink.setState({ invitation: undefined });
    },
  });

  return (
    <Loaded query={query}>
      {(options) => (
        <FormPage
          title="Welcome to hushpost"
          shortTitle="Welcome"
          about={whatFollows(options)}
          onSubmit={() => attempt.mutate(options.passwords ? { link, password } : { link })}
        >
          {options.passwords && <NewPasswordField autoFocus value={password} onChange={setPassword} />}
          {hasStatus(attempt.error, 401) ? (
            <Notice tone="bad" alert>
              <p>
                This link has been used, or has expired. <a href="/">Sign in</a>, or ask the administrator for a new
                one.
              </p>
            </Notice>
          ) : (
            <ErrorNotice error={attempt.error} />
          )}
          <div className="stack tight">
            <Button type="submit" variant="primary" busy={attempt.isPending}>
              Continue
            </Button>
            {options.singleSignOn && (
              <Button variant="ghost" onClick={() => signOn("/")}>
                Use single sign-on
              </Button>
            )}
          </div>
        </FormPage>
      )}
    </Loaded>
  );
}
