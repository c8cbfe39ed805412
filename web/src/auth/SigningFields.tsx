import { NumberField, optionsOf, SelectField } from "../ui/fields";
import { AuthField, CREDENTIAL_HINT } from "./AuthField";
import type { SchemeProps } from "./schemes";

const hmacAlgorithms = optionsOf({ sha256: "SHA-256", sha512: "SHA-512", sha1: "SHA-1" });
const encodings = optionsOf({ hex: "Hex", base64: "Base64" });
const jwtAlgorithms = optionsOf({ HS256: "HS256", RS256: "RS256", ES256: "ES256" });

export function HmacFields({ auth, change }: SchemeProps<"hmac">) {
  return (
    <>
      <AuthField label="Signing key" hint={CREDENTIAL_HINT} value={auth.key} onChange={(key) => change({ key })} />
      <AuthField
        label="Message"
        hint="May also use {{$request.method}}, {{$request.path}}, {{$request.query}} and {{$request.body}}, as sent."
        multiline
        value={auth.message}
        onChange={(message) => change({ message })}
      />
      <div className="columns">
        <SelectField
          label="Algorithm"
          value={auth.algorithm}
          options={hmacAlgorithms}
          onChange={(algorithm) => change({ algorithm })}
        />
        <SelectField
          label="Encoding"
          value={auth.encoding}
          options={encodings}
          onChange={(encoding) => change({ encoding })}
        />
      </div>
      <div className="columns">
        <AuthField
          label="Header"
          placeholder="X-Signature"
          value={auth.header}
          onChange={(header) => change({ header })}
        />
        <AuthField
          label="Prefix"
          placeholder="Optional, such as sha256="
          value={auth.prefix}
          onChange={(prefix) => change({ prefix })}
        />
      </div>
    </>
  );
}

export function JwtFields({ auth, change }: SchemeProps<"jwt">) {
  return (
    <>
      <SelectField
        label="Algorithm"
        value={auth.algorithm}
        options={jwtAlgorithms}
        onChange={(algorithm) => change({ algorithm })}
      />
      <AuthField
        label={auth.algorithm === "HS256" ? "Signing key" : "Private key, in PEM"}
        hint={CREDENTIAL_HINT}
        multiline
        value={auth.key}
        onChange={(key) => change({ key })}
      />
      <AuthField
        label="Claims"
        placeholder='{"sub": "{{user}}"}'
        hint="A JSON object. The signed token goes as a bearer token."
        multiline
        value={auth.claims}
        onChange={(claims) => change({ claims })}
      />
      <div className="columns">
        <AuthField label="Key ID" placeholder="Optional" value={auth.keyId} onChange={(keyId) => change({ keyId })} />
        <NumberField
          label="Expires in (seconds)"
          hint="Adds iat and exp, unless the claims have them."
          placeholder="Never"
          value={auth.expiresIn ?? 0}
          onChange={(seconds) => change({ expiresIn: seconds === 0 ? null : seconds })}
        />
      </div>
    </>
  );
}
