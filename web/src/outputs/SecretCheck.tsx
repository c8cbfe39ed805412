import { isCredentialToServer } from "../drafts/credentialNames";
import { CheckField } from "../ui/fields";

interface OwnValue {
  name: string;
  secret?: boolean;
}

/** The server masks a user's own value that has a credential's name, whatever it is told. */
export const isMasked = ({ name, secret = false }: OwnValue) => secret || isCredentialToServer(name);

export function SecretCheck({ of, onChange }: { of: OwnValue; onChange: (secret: boolean) => void }) {
  const isByName = isCredentialToServer(of.name);
  return (
    <CheckField
      label="Secret"
      hint={
        isByName ? "Its name is a credential's, so it is masked wherever it is shown." : "Masked wherever it is shown."
      }
      value={isMasked(of)}
      disabled={isByName}
      onChange={onChange}
    />
  );
}
