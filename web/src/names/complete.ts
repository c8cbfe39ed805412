import {
  acceptCompletion,
  autocompletion,
  selectedCompletion,
  type Completion,
  type CompletionContext,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import type { ResolvedVariable } from "../api/types";
import { knownNames, suggested, textCompletion } from "./facets";

/** A completion in the middle of a name replaces its rest and its closer too. */
const IN_BRACES = { closer: "}}", restOfName: /^[\w.$-]*[ \t]*\}\}/ };
const IN_BRACKETS = { closer: "]", restOfName: /^[\w.-]*\]/ };
const LONGEST_REST = 300;

function apply(view: EditorView, { label }: Completion, from: number, to: number) {
  const { closer, restOfName } = view.state.sliceDoc(from - 2, from) === "@[" ? IN_BRACKETS : IN_BRACES;
  const rest = restOfName.exec(view.state.sliceDoc(to, to + LONGEST_REST))?.[0] ?? "";
  const insert = label + closer;
  view.dispatch({
    changes: { from, to: to + rest.length, insert },
    selection: { anchor: from + insert.length },
    userEvent: "input.complete",
  });
}

const detailOf = ({ empty, value }: ResolvedVariable) => (empty ? "empty secret" : value?.slice(0, 60));

function source(context: CompletionContext) {
  const names = context.state.facet(knownNames);
  const typed = context.matchBefore(names?.library ? /(\{\{[ \t]*|@\[)[\w.$-]*/ : /\{\{[ \t]*[\w.$-]*/);
  if (!typed) return context.state.facet(textCompletion)?.(context) ?? null;
  if (!names) return null;

  const defined = [...names.variables.values()].filter(({ origin }) => origin || names.library);
  const generated = typed.text.startsWith("@") ? [] : names.generated;
  return {
    from: typed.from + typed.text.search(/[\w.$-]*$/),
    validFor: /^[\w.$-]*$/,
    options: [
      ...defined.map((variable) => ({ label: variable.name, detail: detailOf(variable), apply })),
      ...generated.map((name) => ({ label: name, detail: "generated", boost: -50, apply })),
    ],
  };
}

const SUGGESTION = "suggestion";

function suggestionSource({ state, explicit }: CompletionContext) {
  const suggestions = state.facet(suggested);
  if (suggestions.length === 0) return null;

  const typed = state.doc.toString().toLowerCase();
  const matching = suggestions.filter((text) => text.toLowerCase().includes(typed));
  const isFinished = typed === "" || matching.some((text) => text.toLowerCase() === typed);
  if (isFinished && !explicit) return null;

  const startOf = (text: string) => text.toLowerCase().indexOf(typed);
  const options = matching.toSorted((a, b) => startOf(a) - startOf(b)).map((label) => ({ label, type: SUGGESTION }));
  return { from: 0, to: state.doc.length, filter: false, options };
}

/** Any text is valid where there are suggestions, so Tab leaves it as it is typed. */
const acceptName = (view: EditorView) => selectedCompletion(view.state)?.type !== SUGGESTION && acceptCompletion(view);

export const completeNames: Extension = [
  autocompletion({
    override: [source, suggestionSource],
    icons: false,
    interactionDelay: 0,
    activateOnTypingDelay: 30,
  }),
  keymap.of([{ key: "Tab", run: acceptName }]),
];
