/** No shell gives any of these characters a meaning. */
const PLAIN_WORD = /^[\w.:/-]+$/;

/** A host comes from a URL that someone else may have saved, and can hold `$(…)`, `;` or a quote. */
export function quoteForShell(text: string) {
  if (PLAIN_WORD.test(text)) return text;
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function flag(name: string, value: string) {
  // Standing alone, a value that starts with a dash would be read as another flag.
  const separator = value.startsWith("-") ? "=" : " ";
  return `--${name}${separator}${quoteForShell(value)}`;
}

/** The command that lets the server at `origin` reach `allow` through the machine that runs it. */
export function connectCommand(origin: string, allow: string) {
  return `hushpost connect ${flag("url", origin)} ${flag("allow", allow)}`;
}
