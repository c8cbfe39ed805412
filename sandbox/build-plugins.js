// Plugins of build.js that cut libraries down to what loads quickly in QuickJS.

import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";

const standIn = (name) => ({ path: fileURLToPath(new URL(`libraries/${name}`, import.meta.url)) });

/** Leaves faker and iconv-lite, which are most of its size, out of Postman's SDK. */
export const lighterSdk = {
  name: "lighter-sdk",
  setup(bundler) {
    bundler.onResolve({ filter: /\/dynamic-variables$/ }, () => standIn("empty.cjs"));
    bundler.onResolve({ filter: /^iconv-lite$/ }, () => standIn("sdk-charsets.cjs"));
  },
};

/** Unicode's letters for an era, a period of the day, a quarter and a week. */
const RARE_FIELDS = /[GBQwW]/;

/** FormatJS parses each of a locale's 2,000 formats before it uses one. This keeps the plain Gregorian ones. */
function trimDates({ locale, data }) {
  const formats = Object.entries(data.formats.gregory).filter(([skeleton]) => !RARE_FIELDS.test(skeleton));
  const trimmed = {
    ...data,
    ca: ["gregory"],
    formats: { gregory: Object.fromEntries(formats) },
    calendarData: undefined,
    intervalFormats: { intervalFormatFallback: data.intervalFormats.intervalFormatFallback },
    intervalFormatTemplates: undefined,
  };
  return { locale, data: trimmed };
}

export const lighterDates = {
  name: "lighter-dates",
  setup(bundler) {
    bundler.onLoad({ filter: /intl-datetimeformat.locale-data/ }, async ({ path }) => {
      let entry;
      const DateTimeFormat = { __addLocaleData: (given) => (entry = given) };
      runInNewContext(await readFile(path, "utf8"), { Intl: { DateTimeFormat } });
      return { contents: `Intl.DateTimeFormat.__addLocaleData(${JSON.stringify(trimDates(entry))});` };
    });
  },
};
