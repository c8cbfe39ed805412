import type { Settings } from "../api/types";
import { AuthField } from "../auth/AuthField";
import { CheckField, Field, NumberInput } from "../ui/fields";
import { CloseAfterField, HttpVersionField, RedirectMethodField } from "./SettingFields";
import { withoutDefaults } from "./settings";
import type { OpenRequest } from "./useOpenRequest";

export function SettingsTab({ request, draft }: OpenRequest) {
  const { settings, deprecated, clientCertificate } = request;
  const change = (part: Partial<Settings>) => draft.change({ settings: withoutDefaults({ ...settings, ...part }) });
  return (
    <div className="stack padded narrow">
      <CheckField
        label="Deprecated"
        hint="The API has dropped it, or means to. It can still be sent."
        value={deprecated}
        onChange={(deprecated) => draft.change({ deprecated })}
      />
      <Field
        label="Timeout in milliseconds"
        hint="For the whole exchange, redirects and the body included. For a stream that you are watching, it is the longest silence."
      >
        <NumberInput
          label="Timeout in milliseconds"
          value={settings.timeoutMs}
          onChange={(timeoutMs) => change({ timeoutMs })}
        />
      </Field>
      <CloseAfterField settings={settings} change={change} />
      <HttpVersionField settings={settings} change={change} />
      <CheckField
        label="Verify TLS certificates"
        hint="Turn this off only for a host that you trust."
        value={settings.verifyTls}
        onChange={(verifyTls) => change({ verifyTls })}
      />
      <CheckField
        label="Follow redirects"
        hint="A hop to another origin carries no auth and no secret header."
        value={settings.followRedirects}
        onChange={(followRedirects) => change({ followRedirects })}
      />
      {settings.followRedirects && (
        <Field label="Most redirects">
          <NumberInput
            label="Most redirects"
            value={settings.maxRedirects}
            onChange={(maxRedirects) => change({ maxRedirects })}
          />
        </Field>
      )}
      {settings.followRedirects && <RedirectMethodField settings={settings} change={change} />}
      {settings.followRedirects && (
        <CheckField
          label="Referer after a redirect"
          hint="Names the earlier URL, if that is of the same origin and holds no secret."
          value={settings.refererOnRedirect ?? false}
          onChange={(refererOnRedirect) => change({ refererOnRedirect })}
        />
      )}
      <CheckField
        label="Compare with Postman"
        hint="Warns wherever Postman would do otherwise, and reads the numbers of a CSV file as it does."
        value={settings.likePostman ?? false}
        onChange={(likePostman) => change({ likePostman })}
      />
      <CheckField
        label="Use the cookie jar"
        hint="Sends and keeps your own cookies for these environments."
        value={settings.useCookies}
        onChange={(useCookies) => change({ useCookies })}
      />
      <CheckField
        label="Present a client certificate"
        hint="For mutual TLS."
        value={clientCertificate !== null}
        onChange={(on) =>
          draft.change({
            clientCertificate: on ? (draft.saved.clientCertificate ?? { certificate: "", key: "" }) : null,
          })
        }
      />
      {clientCertificate && (
        <>
          <AuthField
            multiline
            label="Certificate"
            placeholder="{{clientCertificate}}"
            value={clientCertificate.certificate}
            onChange={(certificate) => draft.change({ clientCertificate: { ...clientCertificate, certificate } })}
          />
          <AuthField
            multiline
            label="Private key"
            placeholder="{{clientKey}}"
            hint="Both are PEM. Keep them in secret variables, and name those here."
            value={clientCertificate.key}
            onChange={(key) => draft.change({ clientCertificate: { ...clientCertificate, key } })}
          />
        </>
      )}
    </div>
  );
}
