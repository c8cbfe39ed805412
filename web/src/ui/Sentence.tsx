import { wordsForSettingInNotice } from "../api/refusals";
import { MaskedText } from "./MaskedText";

/** A message from the server, which puts names between backticks and may hold masks. */
export function Sentence({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      (wordsForSettingInNotice(part) ?? (
        <code key={index} className="quoted">
          {part}
        </code>
      ))
    ) : (
      <MaskedText key={index} text={part} />
    ),
  );
}
