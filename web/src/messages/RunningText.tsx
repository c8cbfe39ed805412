import { memo, useRef } from "react";
import { formatCount } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";
import type { ScrollPosition } from "./scrolling";
import { useFollowedEnd } from "./useFollowedEnd";

/** Laying out more would stall the page. */
const LONGEST_SHOWN = 1_000_000;
const SHORTEST_BLOCK = 2_000;
const LONGEST_BLOCK = 20_000;

/** A block ends with a line. Only a very long line is cut, after a space if it has one. */
function firstBlockOf(text: string) {
  const longest = text.slice(0, LONGEST_BLOCK);
  const lineEnd = longest.indexOf("\n", SHORTEST_BLOCK);
  if (lineEnd >= 0) return longest.slice(0, lineEnd + 1);

  const space = longest.lastIndexOf(" ");
  return longest.length === LONGEST_BLOCK && space > 0 ? longest.slice(0, space + 1) : longest;
}

/** As a text grows, only its last block has to be laid out again. */
function blocksOf(text: string) {
  const blocks: string[] = [];
  let rest = text;
  while (rest !== "") {
    const block = firstBlockOf(rest);
    blocks.push(block);
    rest = rest.slice(block.length);
  }
  return blocks;
}

const Block = memo(function Block({ text }: { text: string }) {
  return (
    <div>
      <MaskedText text={text} />
    </div>
  );
});

/** A text that grows at its end, which the view follows. */
export function RunningText({ text, position }: { text: string; position: ScrollPosition }) {
  const pane = useRef<HTMLDivElement>(null);
  const { onScroll } = useFollowedEnd(pane, position, text.length);

  return (
    <div ref={pane} className="running-text" role="region" aria-label="Joined text" tabIndex={0} onScroll={onScroll}>
      {blocksOf(text.slice(0, LONGEST_SHOWN)).map((block, index) => (
        <Block key={index} text={block} />
      ))}
      {text.length > LONGEST_SHOWN && (
        <p className="soft">The first {formatCount(LONGEST_SHOWN)} characters are shown. A copy has them all.</p>
      )}
    </div>
  );
}
