/** Examples are saved at once, beside any draft, so that no response goes into the browser's storage. */

import equal from "fast-deep-equal";
import { readExecution } from "../api/executions";
import { readThing, updateRequest } from "../api/things";
import type { Example, SavedRequest } from "../api/types";
import { checkLimits, exampleOf } from "./examples";

async function changeExamples(requestId: string, change: (examples: Example[]) => Example[]) {
  const request = (await readThing(requestId)) as SavedRequest;
  const examples = change(request.examples);

  checkLimits(examples);
  await updateRequest(request, { examples }, request.revision);
}

function positionOf(example: Example, examples: Example[]) {
  const position = examples.findIndex((other) => equal(other, example));
  if (position === -1) throw new Error("Someone has changed or removed this example meanwhile.");
  return position;
}

/** It takes history's copy, which masks more than the sender's own reply does. */
export async function saveExample(requestId: string, executionId: string, name: string) {
  const { response } = await readExecution(executionId).catch((cause: Error) => {
    throw new Error(`An example is made from the copy in history, which could not be read. ${cause.message}`, {
      cause,
    });
  });
  const example = exampleOf(response, name);

  await changeExamples(requestId, (examples) => [...examples, example]);
}

export function renameExample(requestId: string, example: Example, name: string) {
  return changeExamples(requestId, (examples) => examples.with(positionOf(example, examples), { ...example, name }));
}

export function removeExample(requestId: string, example: Example) {
  return changeExamples(requestId, (examples) => examples.toSpliced(positionOf(example, examples), 1));
}
