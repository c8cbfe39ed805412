import type { ReactNode } from "react";
import type { Auth, Login } from "../api/types";
import { optionsOf, SelectField } from "../ui/fields";
import { AuthField, CREDENTIAL_HINT } from "./AuthField";
import { OAuth1Fields } from "./OAuth1Fields";
import { OAuthFields } from "./OAuthFields";
import { HmacFields, JwtFields } from "./SigningFields";

export interface SchemeProps<Type extends Auth["type"]> {
  auth: Extract<Auth, { type: Type }>;
  change: (part: Partial<Extract<Auth, { type: Type }>>) => void;
}

interface Scheme<Type extends Auth["type"]> {
  title: string;
  blank: Extract<Auth, { type: Type }>;
  Fields?: (props: SchemeProps<Type>) => ReactNode;
}

function LoginFields({ auth, change }: { auth: Login; change: (part: Partial<Login>) => void }) {
  return (
    <>
      <AuthField label="Username" value={auth.username} onChange={(username) => change({ username })} />
      <AuthField
        label="Password"
        hint={CREDENTIAL_HINT}
        value={auth.password}
        onChange={(password) => change({ password })}
      />
    </>
  );
}

/** Each kind of auth, in the order of the list. */
export const schemes: { [Type in Auth["type"]]: Scheme<Type> } = {
  inherit: { title: "Inherit", blank: { type: "inherit" } },
  none: { title: "No auth", blank: { type: "none" } },
  bearer: {
    title: "Bearer token",
    blank: { type: "bearer", token: "" },
    Fields: ({ auth, change }) => (
      <AuthField label="Token" hint={CREDENTIAL_HINT} value={auth.token} onChange={(token) => change({ token })} />
    ),
  },
  basic: {
    title: "Basic",
    blank: { type: "basic", username: "", password: "" },
    Fields: LoginFields,
  },
  digest: { title: "Digest", blank: { type: "digest", username: "", password: "" }, Fields: LoginFields },
  apiKey: {
    title: "API key",
    blank: { type: "apiKey", name: "X-Api-Key", value: "", in: "header" },
    Fields: ({ auth, change }) => (
      <>
        <AuthField label="Key name" value={auth.name} onChange={(name) => change({ name })} />
        <AuthField label="Key" hint={CREDENTIAL_HINT} value={auth.value} onChange={(value) => change({ value })} />
        <SelectField
          label="Send in"
          value={auth.in}
          options={optionsOf({ header: "A header", query: "The query" })}
          onChange={(place) => change({ in: place })}
        />
      </>
    ),
  },
  oauth1: {
    title: "OAuth 1",
    blank: {
      type: "oauth1",
      signatureMethod: "HMAC-SHA1",
      consumerKey: "",
      consumerSecret: "",
      token: "",
      tokenSecret: "",
      privateKey: "",
      in: "header",
      realm: "",
      callback: "",
      verifier: "",
      bodyHash: false,
      version: "1.0",
      timestamp: "",
      nonce: "",
    },
    Fields: OAuth1Fields,
  },
  oauth2: {
    title: "OAuth 2",
    blank: {
      type: "oauth2",
      grant: "clientCredentials",
      tokenUrl: "",
      authUrl: "",
      clientId: "",
      clientSecret: "",
      clientAuth: "basic",
      scope: "",
      audience: "",
      username: "",
      password: "",
    },
    Fields: OAuthFields,
  },
  awsSigV4: {
    title: "AWS Signature 4",
    blank: { type: "awsSigV4", accessKey: "", secretKey: "", sessionToken: "", region: "", service: "" },
    Fields: ({ auth, change }) => (
      <>
        <AuthField label="Access key" value={auth.accessKey} onChange={(accessKey) => change({ accessKey })} />
        <AuthField
          label="Secret key"
          hint={CREDENTIAL_HINT}
          value={auth.secretKey}
          onChange={(secretKey) => change({ secretKey })}
        />
        <AuthField
          label="Session token"
          placeholder="Only for temporary credentials"
          value={auth.sessionToken}
          onChange={(sessionToken) => change({ sessionToken })}
        />
        <div className="columns">
          <AuthField
            label="Region"
            placeholder="eu-west-1"
            value={auth.region}
            onChange={(region) => change({ region })}
          />
          <AuthField
            label="Service"
            placeholder="execute-api"
            value={auth.service}
            onChange={(service) => change({ service })}
          />
        </div>
      </>
    ),
  },
  hmac: {
    title: "HMAC signature",
    blank: {
      type: "hmac",
      key: "",
      algorithm: "sha256",
      message: "{{$request.body}}",
      encoding: "hex",
      header: "X-Signature",
      prefix: "",
    },
    Fields: HmacFields,
  },
  jwt: {
    title: "JWT",
    blank: { type: "jwt", key: "", algorithm: "HS256", claims: "", expiresIn: 300, keyId: "" },
    Fields: JwtFields,
  },
};
