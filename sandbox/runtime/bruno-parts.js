// Finds the parts of scripts that were written for Bruno. Each starts with a line such as `// @bruno tests`, and becomes a
// script of its own that sees Bruno's API and no other part's declarations. That API is loaded when a part first runs.

/** The kinds of part after a response, in the order in which Bruno runs them. */
const AFTER_RESPONSE = ["variables", "post-response", "assertions", "tests"];
/** These run from the request outwards, unless they are marked `sequential`. */
const OUTWARDS = ["post-response", "tests"];

const MARK = /^\/\/ @bruno ([a-z-]+)( sequential)?[ \t]*$/;
const SCOPE_KEY = "hushpost.bruno";

/**
 * @typedef {object} Part
 * @property {Script} script The one that holds it.
 * @property {string | null} kind Null for what stands before the first mark.
 * @property {number} turn Its place among the parts of its kind.
 * @property {number} linesBefore
 * @property {string[]} lines
 */

const loadScope = async () => (await import("./bruno.js")).makeScope();

/**
 * @param {Script} script
 * @param {number} depth The script's place in its phase, in which the project's comes first.
 */
function partsOf(script, depth) {
  /** @type {Part[]} */
  const parts = [{ script, kind: null, turn: depth, linesBefore: 0, lines: [] }];

  script.source.split(/\r\n?|\n/).forEach((line, linesBefore) => {
    const [, kind, sequential] = MARK.exec(line) ?? [];
    if (kind) {
      const turn = OUTWARDS.includes(kind) && !sequential ? -depth : depth;
      parts.push({ script, kind, turn, linesBefore, lines: [] });
    }
    parts[parts.length - 1].lines.push(line);
  });

  return parts.filter((part) => part.lines.length > 0);
}

/** @param {Part} part */
const stageOf = (part) => AFTER_RESPONSE.indexOf(part.kind ?? "");

/**
 * @param {Part} part
 * @returns {Script}
 */
function toScript({ script, kind, linesBefore, lines }) {
  const code = lines.join("\n");
  if (kind === null) return { ...script, source: code };

  // The blank lines keep the line numbers in errors right.
  const scope = `await globalThis[Symbol.for("${SCOPE_KEY}")]()`;
  return { ...script, source: `${"\n".repeat(linesBefore)}with (${scope}) await (async () => { ${code}\n})();` };
}

/** @param {Script[]} scripts */
export function withBrunoParts(scripts) {
  if (!scripts.some(({ source }) => source.includes("// @bruno "))) return scripts;
  Reflect.defineProperty(globalThis, Symbol.for(SCOPE_KEY), { value: loadScope });

  const parts = scripts.flatMap(partsOf);
  // Only the parts after a response change places, and only with each other.
  const reordered = parts.filter((part) => stageOf(part) >= 0);
  reordered.sort((a, b) => stageOf(a) - stageOf(b) || a.turn - b.turn);

  let taken = 0;
  return parts.map((part) => toScript(stageOf(part) >= 0 ? reordered[taken++] : part));
}
