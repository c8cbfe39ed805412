/** A member's name or an item's index. */
export type Step = string | number;

function quoted(name: string) {
  const escaped = JSON.stringify(name)
    .slice(1, -1)
    .replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found);

  // An assertion's expression would take two braces for the start of a placeholder.
  return `'${escaped.replace(/\{(?=\{)/g, "\\u007B")}'`;
}

function segmentOf(step: Step) {
  if (typeof step === "number") return `[${step}]`;
  return /^[A-Za-z_]\w*$/.test(step) ? `.${step}` : `[${quoted(step)}]`;
}

/** The JSONPath, by RFC 9535, of the one value at the end of `steps`. */
export const jsonPathOf = (steps: Step[]) => `$${steps.map(segmentOf).join("")}`;
