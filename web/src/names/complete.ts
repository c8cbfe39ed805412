import { acceptCompletion, autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import { Facet, type Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import type { ResolvedVariable } from "../api/types";
import type { Names } from "./names";

/** Carries the names into the editor, so that a new preview does not restart a completion that is open. */
export const knownNames = Facet.define<Names | undefined, Names | undefined>({ combine: (values) => values[0] });

function apply(view: EditorView, { label }: Completion, from: number, to: number) {
  const [closed, closer] =
    view.state.sliceDoc(from - 2, from) === "@[" ? [/^[\w.-]*\]/, "]"] : [/^[\w.$-]*[ \t]*\}\}/, "}}"];
  const rest = closed.exec(view.state.sliceDoc(to, to + 300))?.[0] ?? "";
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
  if (!names || !typed) return null;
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

export const completeNames: Extension = [
  autocompletion({ override: [source], icons: false, interactionDelay: 0, activateOnTypingDelay: 30 }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
