import { optionsOf, SelectField } from "../ui/fields";
import { AuthField, CREDENTIAL_HINT } from "./AuthField";
import { redirectUri } from "./providerAnswer";
import type { SchemeProps } from "./schemes";

const grants = optionsOf({
  clientCredentials: "Client credentials",
  password: "Password",
  authorizationCode: "Authorization code, with PKCE",
});
const clientAuths = optionsOf({ basic: "A Basic header", body: "The body" });

export function OAuthFields({ auth, change }: SchemeProps<"oauth2">) {
  return (
    <>
      <SelectField
        label="Grant"
        hint="The token is yours alone. The server keeps it sealed, and renews it when it expires."
        value={auth.grant}
        options={grants}
        onChange={(grant) => change({ grant })}
      />
      {auth.grant === "authorizationCode" && (
        <AuthField
          label="Authorization URL"
          placeholder="https://id.example.com/authorize"
          hint={`Register ${redirectUri} with the provider. Each member then presses Authorize in a request's Auth tab.`}
          value={auth.authUrl}
          onChange={(authUrl) => change({ authUrl })}
        />
      )}
      <AuthField
        label="Token URL"
        placeholder="https://id.example.com/token"
        value={auth.tokenUrl}
        onChange={(tokenUrl) => change({ tokenUrl })}
      />
      <AuthField label="Client ID" value={auth.clientId} onChange={(clientId) => change({ clientId })} />
      <AuthField
        label="Client secret"
        hint={CREDENTIAL_HINT}
        value={auth.clientSecret}
        onChange={(clientSecret) => change({ clientSecret })}
      />
      {auth.grant === "password" && (
        <div className="columns">
          <AuthField label="Username" value={auth.username} onChange={(username) => change({ username })} />
          <AuthField label="Password" value={auth.password} onChange={(password) => change({ password })} />
        </div>
      )}
      <div className="columns">
        <AuthField label="Scope" placeholder="Optional" value={auth.scope} onChange={(scope) => change({ scope })} />
        <AuthField
          label="Audience"
          placeholder="Optional"
          value={auth.audience}
          onChange={(audience) => change({ audience })}
        />
      </div>
      <SelectField
        label="Send the client's credentials in"
        value={auth.clientAuth}
        options={clientAuths}
        onChange={(clientAuth) => change({ clientAuth })}
      />
    </>
  );
}
