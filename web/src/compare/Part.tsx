import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { DiffView } from "../diff/DiffView";
import { Badge, Loading } from "../ui/feedback";
import { useWindowIsWiderThan } from "../ui/hooks";
import { MASK } from "../ui/MaskedText";
import { formatOf, mediaTypeOf } from "../viewer/mediaTypes";
import { useWholeView } from "../viewer/useView";
import { withLineEnd, type ComparedBody } from "./parts";
import { SideBySide } from "./SideBySide";

const SIDE_BY_SIDE_FROM = 760;

interface FoldProps {
  title: string;
  differs: boolean;
  note?: string;
  children: ReactNode;
}

/** It starts open if there is a difference. What is folded is not laid out at all. */
export function Fold({ title, differs, note, children }: FoldProps) {
  const [isOpen, setIsOpen] = useState(differs);
  return (
    <section className="stack tight" aria-label={title}>
      <h2>
        <button
          type="button"
          className="row wrap compare-fold"
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
        >
          <ChevronRight />
          {title}
          {differs ? <Badge tone="warn">Different</Badge> : <Badge>Same</Badge>}
          {note && <span className="soft small">{note}</span>}
        </button>
      </h2>
      {isOpen && children}
    </section>
  );
}

interface TextPartProps {
  title: string;
  before: string;
  after: string;
  note?: string;
}

/** Shows nothing for a part that neither execution has. */
export function TextPart({ title, before, after, note }: TextPartProps) {
  const isWide = useWindowIsWiderThan(SIDE_BY_SIDE_FROM);
  if (before === "" && after === "") return null;

  const texts = { before: withLineEnd(before), after: withLineEnd(after) };
  const differs = before !== after;
  const masksNote = !differs && before.includes(MASK) ? "What is masked cannot be compared" : undefined;
  return (
    <Fold title={title} differs={differs} note={note ?? masksNote}>
      {isWide ? (
        <SideBySide label={title} {...texts} />
      ) : (
        <DiffView {...texts} beforeLabel="First" afterLabel="Second" />
      )}
    </Fold>
  );
}

function useFormatted({ text, headers }: ComparedBody) {
  const format = formatOf(mediaTypeOf(headers), text);
  return useWholeView({ body: text, format, isFormatted: true })?.view.text;
}

export function BodyPart({ title, left, right }: { title: string; left: ComparedBody; right: ComparedBody }) {
  const before = useFormatted(left);
  const after = useFormatted(right);
  if (before === undefined || after === undefined) return <Loading />;

  const differsInSpacing = before === after && left.text !== right.text;
  return (
    <TextPart
      title={title}
      before={before}
      after={after}
      note={differsInSpacing ? "Only the spacing differs" : undefined}
    />
  );
}
