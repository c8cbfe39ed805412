import { Field, TextInput } from "../ui/fields";

interface NewUser {
  name: string;
  email: string;
}

export function NewUserFields({ user, onChange }: { user: NewUser; onChange: (user: NewUser) => void }) {
  return (
    <>
      <Field label="Name">
        <TextInput label="Name" required value={user.name} onChange={(name) => onChange({ ...user, name })} />
      </Field>
      <Field label="Email" hint="They sign in with it.">
        <TextInput
          label="Email"
          type="email"
          required
          value={user.email}
          onChange={(email) => onChange({ ...user, email })}
        />
      </Field>
    </>
  );
}
