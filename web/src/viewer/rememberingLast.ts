/** A person tries many filters on one body, which then need be parsed only once. */
export function rememberingLast<Parsed>(parse: (body: string) => Parsed) {
  let last: { body: string; parsed: Parsed } | undefined;

  return (body: string) => {
    if (last?.body !== body) last = { body, parsed: parse(body) };
    return last.parsed;
  };
}
