import { use } from "react";
import { MaskedText } from "../ui/MaskedText";
import { NamesContext } from "./names";
import { placeholders } from "./placeholders";

/** Text from a preview, in which only the unresolved names still stand as placeholders. */
export function PaintedText({ text }: { text: string }) {
  const unresolved = use(NamesContext)?.unresolved;
  const parts = [];
  let end = 0;
  for (const { 0: whole, 1: name = "", index } of text.matchAll(placeholders())) {
    if (!unresolved?.has(name)) continue;
    parts.push(
      <MaskedText key={end} text={text.slice(end, index)} />,
      <span key={`${index}.name`} className="name" data-state="unresolved">
        {whole}
      </span>,
    );
    end = index + whole.length;
  }
  return (
    <>
      {parts}
      <MaskedText text={text.slice(end)} />
    </>
  );
}
