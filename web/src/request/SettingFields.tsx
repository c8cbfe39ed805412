import type { HttpVersion, RedirectMethod, Settings } from "../api/types";
import { AuthField } from "../auth/AuthField";
import { labelOfField } from "../diff/fieldLabels";
import { CheckField, NumberField, optionsOf, SelectField } from "../ui/fields";
import type { RequestDraft } from "./edited";
import { DEFAULT_HTTP_VERSION, DEFAULT_REDIRECT_METHOD, httpVersions, NO_LIMIT, redirectMethods } from "./settings";

interface SettingProps {
  settings: Settings;
  change: (part: Partial<Settings>) => void;
}

export function CloseAfterField({ settings, change }: SettingProps) {
  // JSON would turn anything else into null, which is saved as no limit.
  function changeIfNumber(closeAfter: number) {
    if (Number.isFinite(closeAfter)) change({ closeAfter });
  }

  return (
    <NumberField
      label={labelOfField("closeAfter")}
      hint="Ends an event stream or a WebSocket once this many have come in."
      placeholder={NO_LIMIT}
      value={settings.closeAfter ?? 0}
      onChange={changeIfNumber}
    />
  );
}

/** In order of use. An object would list the key "2" first. */
const HTTP_VERSION_ORDER: HttpVersion[] = ["auto", "1.1", "2"];

export function HttpVersionField({ settings, change }: SettingProps) {
  return (
    <SelectField
      label={labelOfField("httpVersion")}
      hint="Automatic is HTTP/2 where an https host offers it, and HTTP/1.1 elsewhere."
      value={settings.httpVersion ?? DEFAULT_HTTP_VERSION}
      options={HTTP_VERSION_ORDER.map((value) => ({ value, label: httpVersions[value] }))}
      onChange={(httpVersion) => change({ httpVersion })}
    />
  );
}

const redirectHints: Record<RedirectMethod, string> = {
  get: "After a 301, 302 or 303 the next request is a GET without a body.",
  keep: "After a 301, 302 or 303 the same request goes to the new address, so a write is sent again.",
  browser: "A 303 leads to a GET. A 301 or 302 does so only for a POST, so a PUT, PATCH or DELETE is sent again.",
};

function RedirectMethodField({ settings, change }: SettingProps) {
  const value = settings.redirectMethod ?? DEFAULT_REDIRECT_METHOD;
  return (
    <SelectField
      label={labelOfField("redirectMethod")}
      hint={`${redirectHints[value]} A 307 or 308 always keeps the method.`}
      value={value}
      options={optionsOf(redirectMethods)}
      onChange={(redirectMethod) => change({ redirectMethod })}
    />
  );
}

export function RedirectFields({ settings, change }: SettingProps) {
  return (
    <>
      <NumberField
        label="Most redirects"
        value={settings.maxRedirects}
        onChange={(maxRedirects) => change({ maxRedirects })}
      />
      <RedirectMethodField settings={settings} change={change} />
      <CheckField
        label="Referer after a redirect"
        hint="Names the earlier URL, if that is of the same origin and holds no secret."
        value={settings.refererOnRedirect ?? false}
        onChange={(refererOnRedirect) => change({ refererOnRedirect })}
      />
    </>
  );
}

export function ClientCertificateFields({ draft }: { draft: RequestDraft }) {
  const { clientCertificate } = draft.value;
  return (
    <>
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
    </>
  );
}
