/** The parts of a request that its caller may fill in. */

import type { Body, Declaration, Part, Row, SavedRequest } from "../api/types";
import { slotNameOf } from "../request/pathSlots";

export type RowPlace = "path" | "query" | "headers" | "form";

/** Rows of one name are one input. */
export interface DeclaredInput {
  place: RowPlace | "body";
  /** As its first row spells it. */
  name: string;
  /** As the server's messages name it: `path.id`, or `body`. */
  label: string;
  description: string;
  required: boolean;
  schema: unknown;
  /** What is sent unless it is changed: a text for each row that is on and has one. */
  saved: string[];
  /** The value of a row that is off. It is not sent. */
  example?: string;
}

type WithInputs = Pick<SavedRequest, "path" | "query" | "headers" | "body">;

// An import gives an empty name to a file that was never chosen.
export const isFilePart = (part: Pick<Part, "fileId" | "fileName">) => (part.fileId ?? part.fileName) != null;

/** An empty segment would make it another path, so a path input is always required. */
export const isRequired = (place: DeclaredInput["place"], { required }: Declaration) =>
  place === "path" || Boolean(required);

function inputsAmong(place: RowPlace, rows: (Row | Part)[]) {
  const inputs = new Map<string, DeclaredInput>();
  for (const row of rows.filter(({ input }) => input)) {
    const name = place === "path" ? slotNameOf(row) : row.name;
    const key = place === "headers" ? name.trim().toLowerCase() : name;
    const input = inputs.get(key) ?? {
      place,
      name,
      label: `${place}.${name}`,
      description: row.description ?? "",
      required: false,
      schema: row.schema,
      saved: [],
    };
    inputs.set(key, input);

    input.required ||= isRequired(place, row);
    if (row.value === "") continue;
    if (row.enabled) input.saved.push(row.value);
    else input.example ??= row.value;
  }
  return [...inputs.values()];
}

function inputsOfBody(body: Body): DeclaredInput[] {
  if (body.type === "form") return inputsAmong("form", body.fields);
  if (body.type === "multipart") {
    const textParts = body.fields.filter((part) => !isFilePart(part));
    return inputsAmong("form", textParts);
  }
  if (body.type !== "json" || !body.input) return [];

  const input: DeclaredInput = {
    place: "body",
    name: "body",
    label: "body",
    description: "",
    required: isRequired("body", body),
    schema: body.schema,
    saved: body.text === "" ? [] : [body.text],
  };
  return [input];
}

export function declaredInputs({ path, query, headers, body }: WithInputs) {
  return [
    ...inputsAmong("path", path),
    ...inputsAmong("query", query),
    ...inputsAmong("headers", headers),
    ...inputsOfBody(body),
  ];
}

export const lacksSavedValue = ({ required, saved }: DeclaredInput) => required && saved.length === 0;
