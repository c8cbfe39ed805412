import type { Settings } from "../api/types";
import { CheckField, NumberField } from "../ui/fields";
import { ClientCertificateFields, CloseAfterField, HttpVersionField, RedirectFields } from "./SettingFields";
import { withoutDefaults } from "./settings";
import type { OpenRequest } from "./useOpenRequest";

export function SettingsTab({ request, draft }: OpenRequest) {
  const { settings, deprecated } = request;
  const change = (part: Partial<Settings>) => draft.change({ settings: withoutDefaults({ ...settings, ...part }) });
  return (
    <div className="stack padded narrow">
      <CheckField
        label="Deprecated"
        hint="The API has dropped it, or means to. It can still be sent."
        value={deprecated}
        onChange={(deprecated) => draft.change({ deprecated })}
      />
      <NumberField
        label="Timeout in milliseconds"
        hint="For the whole exchange, redirects and the body included. For a stream that you are watching, it is the longest silence."
        value={settings.timeoutMs}
        onChange={(timeoutMs) => change({ timeoutMs })}
      />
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
      {settings.followRedirects && <RedirectFields settings={settings} change={change} />}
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
      <ClientCertificateFields draft={draft} />
    </div>
  );
}
