import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { hasStatus } from "../api/client";
import { signIn } from "../api/session";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/feedback";
import { DoorForm } from "./DoorForm";
import { useSignInLink } from "./link";
import { NewPasswordField } from "./PasswordField";

export function Invitation({ link }: { link: string }) {
  const [password, setPassword] = useState("");
  const attempt = useMutation({
    mutationFn: signIn,
    onSuccess() {
      navigate("/", { replace: true });
      useSignInLink.setState({ invitation: undefined });
    },
  });
  return (
    <DoorForm
      title="Welcome to hushpost"
      shortTitle="Welcome"
      about="Choose a password. From then on, you sign in with it and your email."
      onSubmit={() => attempt.mutate({ link, password })}
    >
      <NewPasswordField autoFocus value={password} onChange={setPassword} />
      {hasStatus(attempt.error, 401) ? (
        <Notice tone="bad" alert>
          <p>
            This link has been used, or has expired. <a href="/">Sign in</a>, or ask the administrator for a new one.
          </p>
        </Notice>
      ) : (
        <ErrorNotice error={attempt.error} />
      )}
      <Button type="submit" variant="primary" busy={attempt.isPending}>
        Continue
      </Button>
    </DoorForm>
  );
}
