/** Among those that start alike, the likeliest comes first. */
const COMMON_NAMES = [
  "Accept",
  "Accept-Encoding",
  "Accept-Language",
  "Authorization",
  "Cache-Control",
  "Content-Type",
  "Content-Disposition",
  "Content-Encoding",
  "Content-Language",
  "Cookie",
  "Forwarded",
  "Host",
  "Idempotency-Key",
  "If-Match",
  "If-Modified-Since",
  "If-None-Match",
  "If-Unmodified-Since",
  "Last-Event-ID",
  "Origin",
  "Prefer",
  "Range",
  "Referer",
  "Sec-WebSocket-Protocol",
  "SOAPAction",
  "traceparent",
  "User-Agent",
  "X-API-Key",
  "X-Correlation-ID",
  "X-CSRF-Token",
  "X-Forwarded-For",
  "X-Request-ID",
  "X-Requested-With",
];

/** The names of `used` and then the common ones, each once in any case. */
export function headerNames(used: { name: string }[]) {
  const byLowercase = new Map<string, string>();
  for (const name of [...used.map((row) => row.name.trim()), ...COMMON_NAMES]) {
    if (name !== "" && !byLowercase.has(name.toLowerCase())) byLowercase.set(name.toLowerCase(), name);
  }
  return [...byLowercase.values()];
}
