import type { CompletionSource } from "@codemirror/autocomplete";
import { Facet } from "@codemirror/state";

/** What completes a field's text outside its `{{names}}`, such as a GraphQL schema. */
export const textCompletion = Facet.define<CompletionSource, CompletionSource | undefined>({
  combine: (sources) => sources[0],
});
