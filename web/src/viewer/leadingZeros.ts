/** json-p3 2.3 refuses a number that starts with a zero, such as `0.5`, which RFC 9535 allows. */

/** A quoted text is matched too, so that nothing inside it is taken for a number. */
const TEXT_OR_NUMBER =
  /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|(?<=[\s<>=(,?&|])0(?=[.eE])(?:\.(\d+))?(?:[eE]([+-]?\d+))?/g;

const isNumber = (found: string) => found.startsWith("0") && found !== "0";

/** The same filter, with `5e-1` for `0.5`. */
export function withoutLeadingZeros(filter: string) {
  return filter.replace(TEXT_OR_NUMBER, (found, fraction: string = "", power: string = "0") => {
    if (!isNumber(found)) return found;

    const digits = fraction.replace(/^0+/, "");
    return digits === "" ? "0" : `${digits}e${BigInt(power) - BigInt(fraction.length)}`;
  });
}

/** A filter that has the same faults at the same places, with `1.5` for `0.5`. */
export function withOnesForLeadingZeros(filter: string) {
  return filter.replace(TEXT_OR_NUMBER, (found) => (isNumber(found) ? `1${found.slice(1)}` : found));
}
