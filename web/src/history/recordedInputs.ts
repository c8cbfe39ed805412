/** Reads back what was given for a request's inputs. History has only the request that they were filled into. */

import type { Execution, SavedRequest } from "../api/types";
import { indentJson, isJson } from "../editor/indentJson";
import { declaredInputs, type DeclaredInput } from "../inputs/declared";
import { withoutEmpty, type TypedInputs } from "../inputs/given";
import { placeholders } from "../names/placeholders";
import { queryRowsOf } from "../request/urlQuery";
import { MASK } from "../ui/MaskedText";
import { recordedValues } from "./recordedValues";

type Request = Pick<SavedRequest, "url" | "path" | "query" | "headers" | "body">;
type Recorded = Pick<Execution, "request" | "variables" | "overrides">;

export interface RecordedInputs {
  /** Those that were not sent as they are saved. */
  typed: TypedInputs;
  /** The labels of those whose values the record does not show. */
  unknown: string[];
}

/** Whether `sent` can be `saved`, with its `{{names}}` filled in by variables that the execution used. */
function cameFrom(saved: string, sent: string, { variables }: Recorded) {
  const parts = saved.split(placeholders());
  const names = parts.filter((_, index) => index % 2 === 1);
  const [first = "", ...between] = parts.filter((_, index) => index % 2 === 0);
  const last = between.pop();
  if (last === undefined) return saved === sent;

  const wasUsed = (name: string) => name.startsWith("$") || variables.some((used) => used.name === name);
  if (!names.every(wasUsed) || !sent.startsWith(first)) return false;

  let position = first.length;
  for (const text of between) {
    const found = sent.indexOf(text, position);
    if (found < 0) return false;
    position = found + text.length;
  }
  return sent.slice(position).endsWith(last);
}

function rowsAt(place: DeclaredInput["place"], request: Request) {
  if (place === "query") return queryRowsOf(request);
  if (place === "headers") return request.headers;
  return place === "form" && "fields" in request.body ? request.body.fields : [];
}

/** A row that is no input may have an input's name. It is sent again by itself. */
function withoutFixedRows(values: string[], { place, name }: DeclaredInput, request: Request, execution: Recorded) {
  const keyOf = (text: string) => (place === "headers" ? text.trim().toLowerCase() : text);
  const rest = [...values];

  for (const row of rowsAt(place, request)) {
    if (row.input || !row.enabled || keyOf(row.name) !== keyOf(name)) continue;
    const index = rest.findIndex((value) => cameFrom(row.value, value, execution));
    if (index >= 0) rest.splice(index, 1);
  }
  return rest;
}

function isAsSaved({ saved, required }: DeclaredInput, values: string[], execution: Recorded) {
  if (required && values.length === 0) return true;
  return values.length === saved.length && saved.every((text, index) => cameFrom(text, values[index] ?? "", execution));
}

/** History has a mask where a secret stood, and `{{name}}` where an override did. */
function isWhole(value: string, { place }: DeclaredInput, { overrides }: Recorded) {
  if (value.includes(MASK) || overrides.some((name) => value.includes(`{{${name}}}`))) return false;
  return place !== "body" || isJson(value);
}

export function recordedInputs(execution: Recorded, request: Request): RecordedInputs {
  const typed: TypedInputs = {};
  const unknown: string[] = [];

  for (const input of declaredInputs(request)) {
    const found = recordedValues(input, request, execution.request);
    const values = found && withoutEmpty(withoutFixedRows(found, input, request, execution));
    if (values && isAsSaved(input, values, execution)) continue;

    if (values?.every((value) => isWhole(value, input, execution))) {
      typed[input.label] = input.place === "body" ? values.map((text) => indentJson(text)) : values;
    } else {
      unknown.push(input.label);
    }
  }
  return { typed, unknown };
}
