const LONGEST = 300;

/** The start of a description as plain text, for a row of a list. It takes away only the commonest markup. */
export function summaryOf(markdown: string) {
  return markdown
    .slice(0, LONGEST)
    .replace(/!?\[([^\]]*)\]\([^)]*\)?/g, "$1")
    .replace(/<\/?(?:p|br|div|li|ul)\b[^>]*>/gi, " ")
    .replace(/<\/?(?:a|b|i|em|strong|code|span)\b[^>]*>/gi, "")
    .replace(/^[#>]+ |\*\*|`/gm, "")
    .replace(/\s+/g, " ")
    .trim();
}
