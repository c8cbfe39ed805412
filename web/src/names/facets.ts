/** What a field tells its completion, which is loaded later than the field. */

import type { CompletionSource } from "@codemirror/autocomplete";
import { Facet } from "@codemirror/state";
import type { Names } from "./names";

/** Carries the names into the editor, so that a new preview does not restart a completion that is open. */
export const knownNames = Facet.define<Names | undefined, Names | undefined>({ combine: (values) => values[0] });

/** Whole texts that a field offers, such as the names of headers. */
export const suggested = Facet.define<string[], string[]>({ combine: (values) => values[0] ?? [] });

/** What completes a field's text outside its `{{names}}`, such as a GraphQL schema. */
export const textCompletion = Facet.define<CompletionSource, CompletionSource | undefined>({
  combine: (sources) => sources[0],
});
