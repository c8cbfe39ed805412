import { count } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";

/** So much blank space could pass for the end of the text. */
const LONG_BLANK = /[ \t\r\n]{120,}|(?:[ \t]{0,119}\r?\n){5,}/u;

/** Controls, marks of direction, characters of no width and unusual spaces, but not the usual ends of a line. */
const UNSEEN = /(?![ \t\n]|\r\n)[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/u;

const DISGUISES = new RegExp(`(${LONG_BLANK.source}|${UNSEEN.source})`, "u");

function describeDisguise(text: string) {
  if (LONG_BLANK.test(text)) return count(text.length, "blank character");
  const codePoint = text.codePointAt(0) ?? 0;
  return `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Text in which all that could hide or reorder its neighbours is named instead of shown. */
export function ExactText({ text }: { text: string }) {
  const parts = text.split(DISGUISES).map((part, index) => {
    const isDisguise = index % 2 === 1;
    if (!isDisguise) return <MaskedText key={index} text={part} />;
    return (
      <span key={index} className="unseen">
        {describeDisguise(part)}
      </span>
    );
  });
  return <bdi>{parts}</bdi>;
}
