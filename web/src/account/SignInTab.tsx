import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { endSession, sessionsQuery, setPassword } from "../api/session";
import { signInOptionsQuery } from "../api/signOn";
import type { Me } from "../api/types";
import { NewPasswordField, PasswordField } from "../session/PasswordField";
import { Button } from "../ui/Button";
import { FormDialog, openDialog } from "../ui/dialogs";
import { Badge, Loaded } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { Section } from "../ui/Section";
import { StackingTable } from "../ui/StackingTable";
import { attempt, toast } from "../ui/toasts";

const columns = [{ title: "Signed in" }, { title: "Expires" }, { title: "Actions", untitled: true, width: 120 }];

function PasswordDialog({ me }: { me: Me }) {
  const [current, setCurrent] = useState("");
  const [password, setNew] = useState("");
  const save = () =>
    setPassword({ password, currentPassword: current || undefined }).then(() => toast("Password saved"));
  return (
    <FormDialog
      title={me.hasPassword ? "Change your password" : "Choose a password"}
      submitLabel="Save"
      onSubmit={save}
    >
      {me.hasPassword && <PasswordField label="Current password" value={current} onChange={setCurrent} />}
      <NewPasswordField value={password} onChange={setNew} />
    </FormDialog>
  );
}

export function SignInTab({ me }: { me: Me }) {
  const options = useQuery(signInOptionsQuery).data;
  return (
    <div className="stack loose padded">
      {me.email && options?.passwords && (
        <Section title="Password" hint="Changing it ends your other sessions.">
          <div>
            <Button onClick={() => openDialog(<PasswordDialog me={me} />)}>
              {me.hasPassword ? "Change your password" : "Choose a password"}
            </Button>
          </div>
        </Section>
      )}
      <Section title="Sessions" hint="Each browser in which you are signed in.">
        <Loaded query={useQuery(sessionsQuery)}>
          {(sessions) => (
            <StackingTable label="Sessions" columns={columns}>
              {sessions.map(({ id, createdAt, expiresAt, current }) => (
                <tr key={id}>
                  <th scope="row">{formatTime(createdAt)}</th>
                  <td className="soft">{expiresAt ? formatTime(expiresAt) : "Never"}</td>
                  <td className="control">
                    {current ? (
                      <Badge tone="good">This browser</Badge>
                    ) : (
                      <Button small variant="ghost" onClick={() => attempt(endSession(id))}>
                        End session
                      </Button>
                    )}
                  </td>
                </tr>
              ))}
            </StackingTable>
          )}
        </Loaded>
      </Section>
    </div>
  );
}
