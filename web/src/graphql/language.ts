import { CompletionContext, type CompletionSource } from "@codemirror/autocomplete";
import { linter, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { completion, graphqlLanguageSupport, stateExtensions } from "cm6-graphql";
import type { GraphQLSchema } from "graphql";
import { textCompletion } from "../names/facets";
import { withoutPlaceholders } from "./placeholders";
import { problemsIn } from "./problems";

const syntax = graphqlLanguageSupport();

/** The library would take a placeholder's braces for a selection's, so it is asked about a copy without any. */
function completeFrom(schema: GraphQLSchema): CompletionSource {
  return (context) => {
    const doc = withoutPlaceholders(context.state.doc.toString());
    const copy = EditorState.create({ doc, extensions: [syntax, completion, stateExtensions(schema)] });
    const [source] = copy.languageDataAt<CompletionSource>("autocomplete", context.pos);
    return source?.(new CompletionContext(copy, context.pos, context.explicit)) ?? null;
  };
}

function markProblems(schema: GraphQLSchema | undefined) {
  return linter(({ state }: EditorView): Diagnostic[] =>
    problemsIn(state.doc.toString(), schema).map((problem) => ({ ...problem, severity: "error" })),
  );
}

/** Colours and checks a query, and with a schema also completes it. */
export function graphqlEditing(schema: GraphQLSchema | undefined): Extension {
  return [syntax, markProblems(schema), schema ? textCompletion.of(completeFrom(schema)) : []];
}
