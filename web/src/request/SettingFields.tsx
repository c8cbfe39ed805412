import type { HttpVersion, RedirectMethod, Settings } from "../api/types";
import { labelOfField } from "../diff/fieldLabels";
import { Field, NumberInput, optionsOf, Select } from "../ui/fields";
import { DEFAULT_HTTP_VERSION, DEFAULT_REDIRECT_METHOD, httpVersions, NO_LIMIT, redirectMethods } from "./settings";

interface SettingProps {
  settings: Settings;
  change: (part: Partial<Settings>) => void;
}

export function CloseAfterField({ settings, change }: SettingProps) {
  const label = labelOfField("closeAfter");

  // JSON would turn anything else into null, which is saved as no limit.
  function changeIfNumber(closeAfter: number) {
    if (Number.isFinite(closeAfter)) change({ closeAfter });
  }

  return (
    <Field label={label} hint="Ends an event stream or a WebSocket once this many have come in.">
      <NumberInput label={label} placeholder={NO_LIMIT} value={settings.closeAfter ?? 0} onChange={changeIfNumber} />
    </Field>
  );
}

/** In order of use. An object would list the key "2" first. */
const HTTP_VERSION_ORDER: HttpVersion[] = ["auto", "1.1", "2"];

export function HttpVersionField({ settings, change }: SettingProps) {
  const label = labelOfField("httpVersion");
  return (
    <Field label={label} hint="Automatic is HTTP/2 where an https host offers it, and HTTP/1.1 elsewhere.">
      <Select
        label={label}
        value={settings.httpVersion ?? DEFAULT_HTTP_VERSION}
        options={HTTP_VERSION_ORDER.map((value) => ({ value, label: httpVersions[value] }))}
        onChange={(httpVersion) => change({ httpVersion })}
      />
    </Field>
  );
}

const redirectHints: Record<RedirectMethod, string> = {
  get: "After a 301, 302 or 303 the next request is a GET without a body.",
  keep: "After a 301, 302 or 303 the same request goes to the new address, so a write is sent again.",
  browser: "A 303 leads to a GET. A 301 or 302 does so only for a POST, so a PUT, PATCH or DELETE is sent again.",
};

export function RedirectMethodField({ settings, change }: SettingProps) {
  const label = labelOfField("redirectMethod");
  const value = settings.redirectMethod ?? DEFAULT_REDIRECT_METHOD;
  return (
    <Field label={label} hint={`${redirectHints[value]} A 307 or 308 always keeps the method.`}>
      <Select
        label={label}
        value={value}
        options={optionsOf(redirectMethods)}
        onChange={(redirectMethod) => change({ redirectMethod })}
      />
    </Field>
  );
}
