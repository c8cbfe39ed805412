import { useState } from "react";
import { CheckField, optionsOf, SelectField } from "../ui/fields";
import { AuthField, CREDENTIAL_HINT } from "./AuthField";
import type { SchemeProps } from "./schemes";

const methods = optionsOf({
  "HMAC-SHA1": "HMAC-SHA1",
  "HMAC-SHA256": "HMAC-SHA256",
  "HMAC-SHA512": "HMAC-SHA512",
  "RSA-SHA256": "RSA-SHA256",
  "RSA-SHA512": "RSA-SHA512",
  PLAINTEXT: "PLAINTEXT",
});
const places = optionsOf({ header: "A header", query: "The query", body: "The form, or else the query" });

/** What few providers ask for. */
function RareFields({ auth, change }: SchemeProps<"oauth1">) {
  return (
    <div className="stack folded-fields">
      <div className="columns">
        <AuthField label="Callback URL" value={auth.callback} onChange={(callback) => change({ callback })} />
        <AuthField label="Verifier" value={auth.verifier} onChange={(verifier) => change({ verifier })} />
      </div>
      <div className="columns">
        <AuthField
          label="Realm"
          placeholder="Only in a header"
          value={auth.realm}
          onChange={(realm) => change({ realm })}
        />
        <AuthField
          label="Version"
          placeholder="None is sent"
          value={auth.version}
          onChange={(version) => change({ version })}
        />
      </div>
      <div className="columns">
        <AuthField
          label="Timestamp"
          placeholder="The time"
          value={auth.timestamp}
          onChange={(timestamp) => change({ timestamp })}
        />
        <AuthField
          label="Nonce"
          placeholder="New each time"
          value={auth.nonce}
          onChange={(nonce) => change({ nonce })}
        />
      </div>
      <CheckField
        label="Sign a hash of the body"
        hint="Adds oauth_body_hash for a body that is not a form."
        value={auth.bodyHash}
        onChange={(bodyHash) => change({ bodyHash })}
      />
    </div>
  );
}

export function OAuth1Fields({ auth, change }: SchemeProps<"oauth1">) {
  const signsWithKey = auth.signatureMethod.startsWith("RSA");
  const hasRareValues = auth.callback || auth.verifier || auth.realm || auth.timestamp || auth.nonce || auth.bodyHash;
  // It is settled once, or emptying a field would fold it away under the caret.
  const [startsOpen] = useState(Boolean(hasRareValues));

  return (
    <>
      <div className="columns">
        <SelectField
          label="Signature method"
          value={auth.signatureMethod}
          options={methods}
          onChange={(signatureMethod) => change({ signatureMethod })}
        />
        <SelectField label="Send in" value={auth.in} options={places} onChange={(place) => change({ in: place })} />
      </div>
      <AuthField label="Consumer key" value={auth.consumerKey} onChange={(consumerKey) => change({ consumerKey })} />
      {signsWithKey ? (
        <AuthField
          multiline
          label="Private key, in PEM"
          hint={CREDENTIAL_HINT}
          value={auth.privateKey}
          onChange={(privateKey) => change({ privateKey })}
        />
      ) : (
        <AuthField
          label="Consumer secret"
          hint={CREDENTIAL_HINT}
          value={auth.consumerSecret}
          onChange={(consumerSecret) => change({ consumerSecret })}
        />
      )}
      <AuthField label="Token" placeholder="Optional" value={auth.token} onChange={(token) => change({ token })} />
      {!signsWithKey && (
        <AuthField
          label="Token secret"
          placeholder="Optional"
          value={auth.tokenSecret}
          onChange={(tokenSecret) => change({ tokenSecret })}
        />
      )}
      <details open={startsOpen}>
        <summary className="soft">More parameters</summary>
        <RareFields auth={auth} change={change} />
      </details>
    </>
  );
}
