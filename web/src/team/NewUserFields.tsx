import { TextField } from "../ui/fields";

interface NewUser {
  name: string;
  email: string;
}

export function NewUserFields({ user, onChange }: { user: NewUser; onChange: (user: NewUser) => void }) {
  return (
    <>
      <TextField label="Name" required value={user.name} onChange={(name) => onChange({ ...user, name })} />
      <TextField
        label="Email"
        hint="They sign in with it."
        type="email"
        required
        value={user.email}
        onChange={(email) => onChange({ ...user, email })}
      />
    </>
  );
}
