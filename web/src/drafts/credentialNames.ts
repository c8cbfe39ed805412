/**
 * Tells a credential by its name. These are the server's rules (src/model/rules/credentials/names.rs) and a few more:
 * a wrong guess here only has someone type a value again.
 */

const anyOf = (patterns: string[]) => new RegExp(patterns.join("|"));

/** These patterns read a name as lower-case words with one space between them. */
const CREDENTIAL_TO_SERVER = anyOf([
  "(token|secret|password|passwd|passphrase|credential)s?( |$)",
  "(^| )(pwd|pass|jwt|bearer|cookie)( |$)",
  "(^| )(auth|authorization)$",
  "(api|access|private|secret|signing|subscription) ?keys?( |$)",
  "(license|auth|master|encryption|app) ?keys?( |$)",
]);

const CREDENTIAL = anyOf([
  CREDENTIAL_TO_SERVER.source,
  "(^| )(otp|pin|[cx]srf)( |$)",
  "(^| )(authentication|signature|sig|sid)$",
  "sess(ion)? ?(id|key)?$",
]);

/** A name that only says something about a credential, or whose token is none. */
const NOT_A_CREDENTIAL = anyOf([
  " (url|uri|endpoint|host|path|file|type|name|header|prefix|length|count|limit)$",
  " (ttl|expiry|expires|expiration|at|in|time|timestamp|method|policy|enabled|required)$",
  "(key|token) id$",
  "(page|next|continuation|pagination|sync|max) ?tokens?$",
]);

function decodePercent(name: string) {
  return name.replace(/%([0-7][\da-f])/gi, (_escape, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** `apiKey` needs the reading by humps, and `PassWord` the one by separators. */
function readingsOf(name: string) {
  const decoded = decodePercent(name);
  const byHumps = decoded.match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  const bySeparators = decoded.match(/[a-z]+/gi) ?? [];
  return [byHumps.join(" ").toLowerCase(), bySeparators.join(" ").toLowerCase()];
}

function fits(name: string, credential: RegExp) {
  const readings = readingsOf(name);
  const matches = (pattern: RegExp) => readings.some((reading) => pattern.test(reading));
  return matches(credential) && !matches(NOT_A_CREDENTIAL);
}

export const isCredentialName = (name: string) => fits(name, CREDENTIAL);

/** By the server's rules alone. */
export const isCredentialToServer = (name: string) => fits(name, CREDENTIAL_TO_SERVER);

/** In JSON a `key` is mostly data. As a header or a parameter it is mostly a credential. */
export function isCredentialParameter(name: string) {
  return isCredentialName(name) || readingsOf(name).some((reading) => /(^| )key$/.test(reading));
}
