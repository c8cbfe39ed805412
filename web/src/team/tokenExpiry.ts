import type { Credential } from "../api/types";

const DAY_MS = 24 * 60 * 60 * 1000;

const NEVER = "never";

/** What a new token can be given, in days. */
export const lifetimes = [
  ...["7", "30", "90", "365"].map((days) => ({ value: days, label: `In ${days} days` })),
  { value: NEVER, label: "Never" },
];

export function expiryAfter(lifetime: string) {
  if (lifetime === NEVER) return undefined;
  return new Date(Date.now() + Number(lifetime) * DAY_MS).toISOString();
}

export function hasExpired(token: Credential, now: number) {
  return token.expiresAt ? Date.parse(token.expiresAt) < now : false;
}
