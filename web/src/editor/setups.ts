import { defaultKeymap, history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { foldGutter, foldKeymap, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { lazyExtension } from "./lazyExtension";
import { lazySearch } from "./lazySearch";

export const languages = {
  json: lazyExtension(() => import("@codemirror/lang-json").then(({ json }) => json())),
  xml: lazyExtension(() => import("@codemirror/lang-xml").then(({ xml }) => xml())),
  javascript: lazyExtension(() => import("@codemirror/lang-javascript").then(({ javascript }) => javascript())),
  text: [],
} satisfies Record<string, Extension>;
export type Language = keyof typeof languages;

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.tagName], class: "syntax-key" },
  { tag: [tags.string, tags.attributeValue], class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.attributeName], class: "syntax-literal" },
  { tag: tags.keyword, class: "syntax-keyword" },
  { tag: [tags.comment, tags.punctuation], class: "syntax-quiet" },
]);

// Left to itself, Chromium carries the colour of the text that is typed over into an inline style, which the
// Content-Security-Policy refuses with an error in the console.
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (state.readOnly) return true;
    if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
    view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const ignoreEnter = keymap.of([{ key: "Enter", run: () => true, shift: () => true }]);
const basics = [typeOverSelection, history(), keymap.of([...standardKeymap, ...historyKeymap])];

/** A field of one line, like an `<input>`. */
export const lineSetup: Extension = [
  ignoreEnter,
  basics,
  EditorView.clipboardInputFilter.of((text) => text.replace(/[\r\n]+/g, "")),
];

/** A field that looks like one line, but keeps pasted line breaks and takes one on Shift+Enter. */
export const valueSetup: Extension = [keymap.of([{ key: "Shift-Enter", run: insertNewline }]), ignoreEnter, basics];

function submitForm({ dom }: EditorView) {
  dom.closest("form")?.requestSubmit();
  return true;
}

/** The same in a form, which Enter submits. */
export const composerSetup: Extension = [
  keymap.of([
    { key: "Enter", run: submitForm, shift: insertNewline },
    { key: "Mod-Enter", run: submitForm },
  ]),
  valueSetup,
];

/** A whole document. Tab is left alone, so that the keyboard is never trapped. */
export const blockSetup: Extension = [
  typeOverSelection,
  lineNumbers(),
  foldGutter(),
  history(),
  indentOnInput(),
  lazySearch,
  syntaxHighlighting(colours),
  EditorView.lineWrapping,
  EditorState.phrases.of({
    next: "Next",
    previous: "Previous",
    "match case": "Match case",
    regexp: "Regex",
    replace: "Replace",
    "replace all": "Replace all",
  }),
  // Mod-Enter sends the request.
  keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, ...foldKeymap]),
];
