// `Intl`, on FormatJS. Its formatters, each locale and the time zones are bundles that load when they are needed.

import { LOCALES, USUAL_REGIONS } from "./locales.js";

/** FormatJS installs itself here, and its locales find it here. */
export const formatjs = { getCanonicalLocales: (locales) => [locales ?? []].flat().map(String) };

const unsupported = (what) => new Error(`${what} is not supported in hushpost scripts.`);

/** The bundled locale that has the formats of the one that a script names. */
function bundledLocale(locales) {
  const [given = "default"] = [locales ?? []].flat();
  const tag = given === "default" ? "en-US" : String(given);
  const isTag = (locale) => locale.toLowerCase() === tag.toLowerCase();

  const locale = LOCALES.find(isTag) ?? USUAL_REGIONS.find(isTag)?.slice(0, 2);
  if (!locale) throw unsupported(`The locale "${tag}"`);
  return locale;
}

function loadNumbers(locales) {
  const locale = bundledLocale(locales);
  library("intl-numbers");
  library(`intl-numbers-${locale}`);
  return locale;
}

function loadDates(locales, options) {
  const rare = ["era", "dayPeriod", "calendar"].find((name) => options?.[name]);
  if (rare) throw unsupported(`The date option "${rare}"`);

  const locale = loadNumbers(locales);
  library("intl-dates");
  library(`intl-dates-${locale}`);
  if (options?.timeZone && options.timeZone !== "UTC") library("intl-zones");
  return locale;
}

/** Node writes a plain space before AM and PM, where Unicode's data has a narrow one. */
const plainSpaces = (text) => text.replaceAll("\u202f", " ");

export function NumberFormat(locales, options) {
  const locale = loadNumbers(locales);
  return new formatjs.NumberFormat(locale, options);
}

export function PluralRules(locales, options) {
  const locale = loadNumbers(locales);
  return new formatjs.PluralRules(locale, options);
}

export function DateTimeFormat(locales, options) {
  const locale = loadDates(locales, options);
  const formatter = new formatjs.DateTimeFormat(locale, options);
  const { format } = formatter;
  return Object.defineProperty(formatter, "format", { value: (date) => plainSpaces(format(date)) });
}

export function Collator(locales, options) {
  return library("collator").Collator(locales, options);
}

const DATE = { year: "numeric", month: "numeric", day: "numeric" };
const TIME = { hour: "numeric", minute: "numeric", second: "numeric" };
const DATE_OPTIONS = ["weekday", "year", "month", "day", "dateStyle"];
const TIME_OPTIONS = ["hour", "minute", "second", "fractionalSecondDigits", "timeStyle"];

/** What each method of `Date` shows, unless it is given one of its options. */
const METHODS = {
  toLocaleString: { usual: { ...DATE, ...TIME }, unless: [...DATE_OPTIONS, ...TIME_OPTIONS] },
  toLocaleDateString: { usual: DATE, unless: DATE_OPTIONS },
  toLocaleTimeString: { usual: TIME, unless: TIME_OPTIONS },
};

export function formatDate(method, date, locales, options = {}) {
  if (Number.isNaN(date.getTime())) return "Invalid Date";

  const { usual, unless } = METHODS[method];
  const isChosen = unless.some((name) => options[name] !== undefined);
  return DateTimeFormat(locales, isChosen ? options : { ...options, ...usual }).format(date);
}
