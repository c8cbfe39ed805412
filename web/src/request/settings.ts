/** The settings that a request has only when they are not at their default, and their values in words. */

import type { HttpVersion, RedirectMethod, Settings } from "../api/types";

export const DEFAULT_HTTP_VERSION: HttpVersion = "auto";
export const DEFAULT_REDIRECT_METHOD: RedirectMethod = "browser";
export const NO_LIMIT = "No limit";

/** Without this, a DELETE is repeated at the address that a 301 or 302 names. */
export const NEW_REQUEST_SETTINGS = { redirectMethod: "get" } as const;

export const httpVersions: Record<HttpVersion, string> = {
  auto: "Automatic",
  "1.1": "HTTP/1.1 only",
  "2": "HTTP/2 only",
};

export const redirectMethods: Record<RedirectMethod, string> = {
  get: "Switch to GET",
  keep: "Keep the method and the body",
  browser: "Do as a browser does",
};

/** Leaves out what the server leaves out, so that a setting which is changed and changed back is no edit. */
export function withoutDefaults(settings: Settings) {
  const stored = { ...settings };
  if (!stored.closeAfter) delete stored.closeAfter;
  if (!stored.likePostman) delete stored.likePostman;
  if (!stored.refererOnRedirect) delete stored.refererOnRedirect;
  if (stored.httpVersion === DEFAULT_HTTP_VERSION) delete stored.httpVersion;
  if (stored.redirectMethod === DEFAULT_REDIRECT_METHOD) delete stored.redirectMethod;
  return stored;
}

/** The value of one of these settings as the Settings tab words it. Any other field gives nothing. */
export function wordsForSetting(field: string, value: unknown): string | undefined {
  switch (field) {
    case "closeAfter":
      return String(value ?? NO_LIMIT);
    case "httpVersion":
      return httpVersions[(value ?? DEFAULT_HTTP_VERSION) as HttpVersion];
    case "redirectMethod":
      return redirectMethods[(value ?? DEFAULT_REDIRECT_METHOD) as RedirectMethod];
    case "likePostman":
    case "refererOnRedirect":
      return value ? "On" : "Off";
    default:
      return undefined;
  }
}
