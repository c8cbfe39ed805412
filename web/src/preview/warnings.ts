/** The warnings of a preview, with what only the page knows about the request. */

import type { Warning } from "../api/types";
import { splitUrl } from "../request/urlParts";

export const URL_FRAGMENT = "url_fragment";
export const SCRIPT_MAY_SET = "script_may_set";
export const PLAIN_CREDENTIAL = "plain_credential";
export const EMPTY_SECRET = "empty_secret";
export const UNUSED_OVERRIDE = "unused_override";

/** The names that the warnings of one code are about. */
export function namesWarnedOf(warnings: Warning[], code: string) {
  return warnings.filter((warning) => warning.code === code).flatMap(({ names }) => names);
}

const LONGEST_QUOTE = 60;

interface Context {
  /** As typed. */
  url: string;
  /** The sources of the pre-request scripts that run for the request. */
  scripts: string[];
  isScratch: boolean;
}

function mentions(script: string, name: string) {
  return new RegExp(`(?<![\\w-])${name.replaceAll(".", "\\.")}(?![\\w-])`).test(script);
}

/** A preview runs no script, so a secret that is empty in it may have a text by the time of the send. */
function allowingForScripts(warning: Warning, scripts: string[]): Warning {
  const [name] = warning.names;
  const maySet = warning.code === EMPTY_SECRET && name && scripts.some((script) => mentions(script, name));
  if (!maySet) return warning;

  const message = `The secret \`${name}\` is empty now. A pre-request script mentions it, and may set it.`;
  return { ...warning, code: SCRIPT_MAY_SET, message };
}

function fragmentWarnings(url: string): Warning[] {
  const { fragment } = splitUrl(url);
  if (fragment === "") return [];

  const message = `A # ends a URL, so \`${fragment.slice(0, LONGEST_QUOTE)}\` is not sent.`;
  return [{ code: URL_FRAGMENT, message, names: [] }];
}

/** Who can read a typed credential depends on whether the request is a scratch one. */
function withWhoReadsCredentials(warnings: Warning[], isScratch: boolean): Warning[] {
  if (!warnings.some(({ code }) => code === PLAIN_CREDENTIAL)) return warnings;

  const message = isScratch
    ? "Sending puts it in history, where you and the workspace's owners can read it."
    : "Every member can read it. Sending, even without saving, puts it in the team's history.";
  return [...warnings, { code: PLAIN_CREDENTIAL, message, names: [] }];
}

export function warningsOf(fromServer: Warning[], { url, scripts, isScratch }: Context) {
  const warnings = fromServer.map((warning) => allowingForScripts(warning, scripts));
  return [...fragmentWarnings(url), ...withWhoReadsCredentials(warnings, isScratch)];
}
