/** Turns what is typed into the form into the `inputs` of a call. */

import equal from "fast-deep-equal";
import { parseKeepingNumbers } from "../api/exactJson";
import type { Inputs } from "../api/types";
import type { DeclaredInput } from "./declared";
import { isList } from "./schema";

/** The texts in the fields that the user has touched, by the labels of their inputs. */
export type TypedInputs = Record<string, string[] | undefined>;

export interface Given {
  /** Absent if every input is as it is saved. */
  inputs?: Inputs;
  /** The inputs that differ from what is saved. */
  changed: DeclaredInput[];
  /** Why the typed body cannot be a part of `inputs`. */
  bodyProblem?: string;
}

/** An empty field sends nothing. */
export const withoutEmpty = (texts: string[]) => texts.filter((text) => text !== "");

/** No value at all does not fit the schema of one value, so such a row cannot be left out. */
export function keepsSavedWhenEmpty({ place, required, schema, saved }: DeclaredInput) {
  return place !== "body" && !required && saved.length > 0 && schema != null && !isList(schema);
}

function parseBody(text: string): { body?: unknown; problem?: string } {
  try {
    const body = parseKeepingNumbers(text);
    // To the server, null is a body that was not given.
    return body === null ? { problem: "The body cannot be null." } : { body };
  } catch {
    return { problem: "The body is not valid JSON." };
  }
}

export function givenOf(declared: DeclaredInput[], typed: TypedInputs): Given {
  const inputs: Inputs = {};
  const changed: DeclaredInput[] = [];
  let bodyProblem: string | undefined;

  for (const input of declared) {
    const { place, name, label, saved } = input;
    const texts = withoutEmpty(typed[label] ?? saved);
    if (equal(texts, saved)) continue;
    if (texts.length === 0 && keepsSavedWhenEmpty(input)) continue;
    changed.push(input);

    if (place === "body") {
      const { body, problem } = parseBody(texts[0] ?? "");
      inputs.body = body;
      bodyProblem = problem;
    } else {
      // An empty list leaves the saved rows out.
      inputs[place] = { ...inputs[place], [name]: texts.length === 1 ? texts[0] : texts };
    }
  }
  return { inputs: changed.length > 0 ? inputs : undefined, changed, bodyProblem };
}
