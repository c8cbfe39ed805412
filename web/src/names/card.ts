import { Prec, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { create } from "zustand";
import { knownNames } from "./facets";
import { nameIn, spellings } from "./spellings";

export interface Card {
  name: string;
  /** Where the name stood when the card opened. Its element is replaced whenever it is painted again. */
  rect: DOMRect;
  openedBy: "pointer" | "caret";
  /** The editor that holds the name. */
  view: EditorView;
}

/** The one name whose card is open. */
export const useCard = create<{ card?: Card }>(() => ({}));

export const CARD_ID = "name-card";
const HOVER_MS = 250;
let timer: number | undefined;

export function keepCard() {
  clearTimeout(timer);
}

export function showCard(card?: Card) {
  keepCard();
  useCard.setState({ card });
}

function pointerEntered(element: HTMLElement, view: EditorView) {
  keepCard();
  const card = {
    name: element.dataset.name ?? "",
    rect: element.getBoundingClientRect(),
    openedBy: "pointer" as const,
    view,
  };
  timer = window.setTimeout(() => showCard(card), HOVER_MS);
}

/** Closes a hovered card after a moment, in which the pointer can travel into it. */
export function pointerLeft() {
  keepCard();
  if (useCard.getState().card?.openedBy === "pointer") timer = window.setTimeout(() => showCard(), HOVER_MS);
}

/** Moves the focus to the card's first button or link. */
function enterCard() {
  const first = document.getElementById(CARD_ID)?.querySelector<HTMLElement>("button, a");
  first?.focus();
  return Boolean(first);
}

function cardAtCaret(view: EditorView): Card | undefined {
  const { empty, head } = view.state.selection.main;
  if (!empty) return undefined;
  const line = view.state.doc.lineAt(head);
  const caret = head - line.from;
  const names = view.state.facet(knownNames);
  const match = [...line.text.matchAll(spellings(names))].find(
    ({ index, 0: whole }) => index < caret && caret < index + whole.length,
  );
  const start = match && view.coordsAtPos(line.from + match.index);
  const end = match && view.coordsAtPos(line.from + match.index + match[0].length, -1);
  if (!match || !start || !end) return undefined;
  const rect = new DOMRect(start.left, start.top, Math.max(0, end.right - start.left), end.bottom - start.top);
  return { name: nameIn(match, names), rect, openedBy: "caret", view };
}

const nameUnder = ({ target }: Event) => (target instanceof Element ? target.closest<HTMLElement>(".name") : null);

/** Opens a name's card under the pointer, or when the caret is moved into the name. Typing closes it. */
export const nameCards: Extension = [
  EditorView.domEventObservers({
    mouseover(event, view) {
      const element = nameUnder(event);
      if (element && event.buttons === 0) pointerEntered(element, view);
    },
    mouseout(event) {
      if (nameUnder(event)) pointerLeft();
    },
  }),
  EditorView.updateListener.of(({ view, docChanged, selectionSet }) => {
    if (!view.hasFocus) return;
    if (docChanged) showCard();
    else if (selectionSet) showCard(cardAtCaret(view));
  }),
  Prec.high(keymap.of([{ key: "Alt-ArrowDown", run: enterCard }])),
];
