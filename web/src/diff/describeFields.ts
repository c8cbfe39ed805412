/** Writes a scope, a variable or some of their fields as lines that a person can read and compare. */

import { isJsonObject } from "../api/exactJson";
import type { Assertion, Example, SavedMessage } from "../api/types";
import { wordsForSetting } from "../request/settings";
import { BOOKKEEPING, inReadingOrder, labelOfField } from "./fieldLabels";

/** The names of things and files, by id. */
export type KnownNames = ReadonlyMap<string, string>;

type Fields = Record<string, unknown>;

const ID_FIELDS = ["parentId", "folderId", "workspaceEnvironmentId", "projectEnvironmentId", "libraryIds", "fileId"];

/** Fields that are code, and so stand on lines of their own however short they are. */
const CODE_FIELDS = ["text", "query", "variables", "pre", "post"];

/** What a row is unless it says otherwise. */
const ROW_DEFAULTS: Fields = { enabled: true, encode: true, auto: false, secretByName: false };

/** Few requests have these, so a line that says "no" would be noise. */
const RARE_FLAGS = ["deprecated", "paste"];

const isUnset = (value: unknown) => value === undefined || value === null || value === "";

function textOf(field: string, value: unknown, names: KnownNames) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  // A row's details stand on one line.
  if (field === "schema") return JSON.stringify(value);
  if (typeof value !== "string") return JSON.stringify(value, null, 2);
  return ID_FIELDS.includes(field) ? (names.get(value) ?? value) : value;
}

/** The lines of a text are indented, so that none of them can pass for another field. */
function block(label: string, text: string) {
  const lines = text.split("\n").map((line) => `    ${line}`);
  return [`${label}:`, ...lines];
}

function labelled(label: string, text: string) {
  return text.includes("\n") ? block(label, text) : [`${label}: ${text}`];
}

/** A header, parameter, part or capture: its name and value, then in brackets whatever else is set. */
function describeRow(label: string, row: Fields, names: KnownNames) {
  const { name, value, ...rest } = row;
  const details = inReadingOrder(Object.keys(rest))
    .filter((field) => !isUnset(rest[field]) && rest[field] !== ROW_DEFAULTS[field])
    .map((field) => `${labelOfField(field).toLowerCase()}: ${textOf(field, rest[field], names)}`);

  const heading = `${label} ${textOf("name", name ?? "", names)}`;
  const headingWithDetails = details.length > 0 ? `${heading} (${details.join(", ")})` : heading;
  return isUnset(value) ? [headingWithDetails] : labelled(headingWithDetails, textOf("value", value, names));
}

/** The expected value is written as JSON, since `42` and `"42"` are different tests. */
function describeAssertion(label: string, { from, expr, op, value }: Assertion) {
  const expected = value === null ? undefined : JSON.stringify(value);
  const words = [from, expr, op, expected].filter((word) => !isUnset(word));
  return labelled(label, words.join(" "));
}

function describeMessage(label: string, { text, enabled }: SavedMessage) {
  return block(enabled ? label : `${label} (enabled: no)`, text);
}

function describeExample(label: string, { name, status, headers, body }: Example) {
  const heading = [label, status, name].filter((word) => !isUnset(word)).join(" ");
  const lines = [...headers.map((header) => `${header.name}: ${header.value}`), body].filter((line) => !isUnset(line));
  return lines.length > 0 ? block(heading, lines.join("\n")) : [heading];
}

function describeItem(label: string, field: string, item: unknown, names: KnownNames) {
  if (field === "assertions") return describeAssertion(label, item as Assertion);
  if (field === "messages") return describeMessage(label, item as SavedMessage);
  if (field === "examples") return describeExample(label, item as Example);
  if (isJsonObject(item)) return describeRow(label, item, names);
  return labelled(label, textOf(field, item, names));
}

function describeField(label: string, field: string, value: unknown, names: KnownNames): string[] {
  if (isUnset(value) || (value === false && RARE_FLAGS.includes(field))) return [];

  // A GraphQL body's variables are JSON of the user's own, whatever shape it has.
  if (field === "variables") return block(label, textOf(field, value, names));
  if (field === "schema") return block(label, JSON.stringify(value, null, 2));
  if (Array.isArray(value)) return value.flatMap((item) => describeItem(label, field, item, names));
  if (!isJsonObject(value)) {
    const text = wordsForSetting(field, value) ?? textOf(field, value, names);
    return CODE_FIELDS.includes(field) ? block(label, text) : labelled(label, text);
  }

  // The keys of tag weights are the user's own words.
  if (field === "tagWeights") {
    const groups = Object.keys(value).toSorted();
    return groups.map((group) => `${label} ${group}: ${textOf(field, value[group], names)}`);
  }

  const members = inReadingOrder(Object.keys(value));
  return members.flatMap((member) => describeField(`${label} › ${labelOfField(member)}`, member, value[member], names));
}

/** A field that is empty has no line. One that this page does not know is written under its own name. */
export function describeFields(thing: object, names: KnownNames = new Map()) {
  const fields = thing as Fields;
  const shown = inReadingOrder(Object.keys(fields)).filter((field) => !BOOKKEEPING.includes(field));
  const lines = shown.flatMap((field) => describeField(labelOfField(field), field, fields[field], names));
  return lines.join("\n");
}
