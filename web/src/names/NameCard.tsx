import type { EditorView } from "@codemirror/view";
import { Lock, Timer } from "lucide-react";
import { Popover } from "radix-ui";
import { use, useEffect, useMemo } from "react";
import { Button } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { EmptySecret, Value } from "../ui/MaskedText";
import { Sentence } from "../ui/Sentence";
import { CARD_ID, keepCard, pointerLeft, showCard, useCard, type Card } from "./card";
import { knownNames } from "./facets";
import { FixesContext } from "./fixes";
import { Ladder } from "./Ladder";
import { NameFixes } from "./NameFixes";
import { NamesContext, stateOf, type Names, type NameState } from "./names";
import { replaceName } from "./placeholders";

const badges = {
  pending: null,
  resolved: <Badge tone="good">Resolved</Badge>,
  secret: (
    <Badge tone="secret" icon={Lock}>
      Secret
    </Badge>
  ),
  emptySecret: <EmptySecret />,
  generated: <Badge tone="info">Generated</Badge>,
  release: <Badge tone="info">From the release</Badge>,
  requestPart: <Badge tone="info">From the request</Badge>,
  tagged: <Badge tone="info">Depends on tags</Badge>,
  text: <Badge>Stays as text</Badge>,
  unresolved: <Badge tone="bad">Unresolved</Badge>,
};

const notes: Partial<Record<NameState, string>> = {
  emptySecret: "This secret has no text, so nothing is sent in its place.",
  generated: "The server draws a new value for each send.",
  release: "It is read from the release that a send or a call names.",
  requestPart: "In an HMAC's message, it stands for that part of the request as it is sent.",
  tagged: "It has a value only when the tags of one of these are asked for.",
  text: "Neither this library nor a parent has the name, in any case. Unless a project does, the text is left as it is.",
};

function replacerIn(view: EditorView) {
  return (from: string, to: string) => () => {
    const text = view.state.doc.toString();
    view.dispatch({ changes: { from: 0, to: text.length, insert: replaceName(text, from, to) } });
  };
}

function closeInto({ view }: Card) {
  view.focus();
  showCard();
}

function Contents({ card, names }: { card: Card; names: Names }) {
  const { name, view } = card;
  const fixes = use(FixesContext);
  const override = names.areKept ? undefined : fixes.override;
  const state = stateOf(name, names);
  const variable = names.variables.get(name);
  const problem =
    variable?.error?.message ??
    names.unresolved.get(name)?.hint ??
    "No scope in reach has an enabled definition of this name.";
  const hasFooter = card.openedBy === "caret" ? variable || state === "unresolved" : variable?.origin && override;

  function overrideOnce() {
    closeInto(card);
    override?.(name);
  }

  return (
    <>
      <div className="stack tight">
        <div className="row">
          <strong className="mono grow truncate">{name}</strong>
          {badges[state]}
        </div>
        {names.areKept && <p className="soft">As it was when this connection was opened.</p>}
        {notes[state] && <p className="soft">{notes[state]}</p>}
        {state === "unresolved" ? (
          <p className="breakable">
            <Sentence text={problem} />
          </p>
        ) : (
          variable?.value != null &&
          !variable.empty && (
            <p className="name-value">
              <Value text={variable.value} />
            </p>
          )
        )}
        {state === "unresolved" && !variable?.origin && (
          <NameFixes name={name} replacer={replacerIn(view)} onChosen={() => closeInto(card)} />
        )}
      </div>
      {variable && <Ladder definitions={variable.definitions} />}
      {hasFooter && (
        <footer className="row soft small">
          <span className="grow">
            {card.openedBy === "caret" && (
              <>
                <kbd>Alt ↓</kbd> moves here
              </>
            )}
          </span>
          {variable?.origin && override && (
            <Button small variant="ghost" icon={Timer} onClick={overrideOnce}>
              Override once
            </Button>
          )}
        </footer>
      )}
    </>
  );
}

/** The field for an open WebSocket's messages has other names than its page. */
function keptNamesOf({ view }: Card) {
  const names = view.state.facet(knownNames);
  return names?.areKept ? names : undefined;
}

/** Says what a name's value is and why, or how to mend it. It leaves the focus where it is. */
export function NameCard() {
  const { card } = useCard();
  const names = use(NamesContext);
  const anchor = useMemo(() => ({ current: { getBoundingClientRect: () => card?.rect ?? new DOMRect() } }), [card]);
  useEffect(() => () => showCard(), []);
  if (!card || !names) return null;

  return (
    <Popover.Root open onOpenChange={() => showCard()}>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal>
        <Popover.Content
          id={CARD_ID}
          className="floating name-card"
          aria-label={`About ${card.name}`}
          sideOffset={8}
          collisionPadding={8}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onInteractOutside={(event) => card.view.dom.contains(event.target as Node) && event.preventDefault()}
          onEscapeKeyDown={() => document.activeElement?.closest(`#${CARD_ID}`) && closeInto(card)}
          onPointerEnter={keepCard}
          onPointerLeave={pointerLeft}
        >
          <Contents card={card} names={keptNamesOf(card) ?? names} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
