/** Keeps credentials out of what the browser stores of a draft, and marks where they stood. */

import { isJsonObject, parseExactly } from "../api/exactJson";
import { labelOfField } from "../diff/fieldLabels";
import { isCredentialParameter } from "./credentialNames";
import { slotsIn, type Slot } from "./credentialsInText";

/** Stands where a typed credential was left out. It is a name without a value, so the server would not send it. */
export const TYPE_AGAIN = "{{TYPE_AGAIN}}";

/** Stands for a credential that the saved thing holds too. It names the place, and the number among those there. */
const SAVED_MARKS = /\{\{SAVED\.\w*\.\d+\}\}/g;

/** Any other field of an auth is taken for a credential, also one that a later kind of auth brings. */
const PUBLIC_AUTH_FIELDS = [
  "type",
  "name",
  "in",
  "grant",
  "clientAuth",
  "tokenUrl",
  "authUrl",
  "scope",
  "audience",
  "region",
  "service",
  "algorithm",
  "message",
  "encoding",
  "header",
  "prefix",
  "claims",
  "keyId",
  "signatureMethod",
  "realm",
  "callback",
  "version",
  "timestamp",
  "nonce",
];

const CODE_FIELDS = ["pre", "post", "query"];

/** The keywords of a JSON Schema that hold values. */
const SAMPLE_KEYWORDS = ["const", "default", "enum", "example", "examples"];

/** A placeholder, with the name that a cookie or the scheme that an Authorization header puts before it. */
const PLACEHOLDER = /(?:^(?:Bearer|Basic|Token) +|(?:^|; *)[\w.-]+=)?\{\{ *[\w$.-]+ *\}\}/gi;

/** Whether the text in a slot is a credential itself, and not made of placeholders for one. */
function isTyped(text: string) {
  const rest = text.replace(PLACEHOLDER, "");
  if (rest !== text) return /[^\s"',:;]/.test(rest);
  return !["", "true", "false", "null"].includes(text.trim());
}

/** Gives the text that is to stand in a slot. `place` is in words: "Header › Authorization". */
type Replace = (text: string, place: string) => string;

interface Position {
  field: string;
  place: string[];
  /** Every text from here down is a credential. */
  isCredential: boolean;
  /** In an input's schema, where `password` names a property and holds none. */
  isSchema?: boolean;
}

function slotsOf(text: string, { field }: Position): Slot[] {
  if (field === "description") return slotsIn(text, "prose");
  if (field !== "url") return slotsIn(text, CODE_FIELDS.includes(field) ? "code" : "data");

  // A URL may leave its scheme out, or to a variable.
  const scheme = /^[^/?#]*:\/\//.test(text) ? "" : "://";
  const slots = slotsIn(scheme + text, "data");
  return slots.map((slot) => ({ ...slot, start: slot.start - scheme.length, end: slot.end - scheme.length }));
}

function replaceInText(text: string, position: Position, replace: Replace) {
  if (position.isCredential) return replace(text, position.place.join(" › "));

  let replaced = "";
  let copied = 0;
  for (const { name, start, end } of slotsOf(text, position)) {
    const place = [...position.place, name].join(" › ");
    replaced += text.slice(copied, start) + replace(text.slice(start, end), place);
    copied = end;
  }
  return replaced + text.slice(copied);
}

function positionInSchema(member: string, value: unknown, outer: Position): Position {
  const place = [...outer.place, labelOfField(member)];
  if (SAMPLE_KEYWORDS.includes(member)) {
    return { field: member, place, isCredential: isCredentialParameter(outer.field) };
  }

  const isCredential = typeof value === "string" && isCredentialParameter(member);
  return { field: member, place, isCredential, isSchema: true };
}

function positionOfMember(member: string, group: Record<string, unknown>, outer: Position): Position {
  if (outer.isSchema) return positionInSchema(member, group[member], outer);

  const place = [...outer.place, labelOfField(member)];
  if (outer.field === "auth") return { field: member, place, isCredential: !PUBLIC_AUTH_FIELDS.includes(member) };

  const rowName = group.name ?? group.expr;
  if (member === "value" && typeof rowName === "string") {
    // A value may be typed before its name.
    const isCredential = group.name === "" || isCredentialParameter(rowName);
    return { field: member, place: [...outer.place, rowName || "without a name"], isCredential };
  }

  if (member === "schema" && !outer.isCredential) {
    return { field: typeof rowName === "string" ? rowName : member, place, isCredential: false, isSchema: true };
  }

  // This finds the client key, and the members of GraphQL variables that are an object.
  const isCredential = outer.isCredential || (outer.place.length > 0 && isCredentialParameter(member));
  return { field: member, place, isCredential };
}

function replaceInValue(value: unknown, position: Position, replace: Replace): unknown {
  if (typeof value === "string") return replaceInText(value, position, replace);
  if (Array.isArray(value)) return value.map((item) => replaceInValue(item, position, replace));
  if (!isJsonObject(value)) return value;

  const members = Object.entries(value).map(([member, inner]) => [
    member,
    replaceInValue(inner, positionOfMember(member, value, position), replace),
  ]);
  return Object.fromEntries(members);
}

function replaceCredentials<Fields extends object>(fields: Fields, replace: Replace) {
  return replaceInValue(fields, { field: "", place: [], isCredential: false }, replace) as Fields;
}

interface Credential {
  text: string;
  place: string;
}

/** What stands in each slot of some fields, be it a credential or a placeholder. */
export function credentialsOf(fields: object) {
  const found: Credential[] = [];
  replaceCredentials(fields, (text, place) => {
    found.push({ text, place });
    return text;
  });
  return found;
}

/** The credentials that are typed into a saved thing, by their marks. */
function savedCredentialsOf(saved: object) {
  const byMark = new Map<string, Credential>();
  const counts = new Map<string, number>();
  for (const credential of credentialsOf(saved).filter(({ text }) => isTyped(text))) {
    const place = credential.place.replace(/\W+/g, "_");
    const number = (counts.get(place) ?? 0) + 1;
    counts.set(place, number);
    byMark.set(`{{SAVED.${place}.${number}}}`, credential);
  }
  return byMark;
}

export interface Concealed<Fields> {
  fields: Fields;
  /** Something was left out that only typing brings back. */
  isIncomplete: boolean;
}

/** `fields` with a mark in place of each credential. */
export function concealCredentials<Fields extends object>(fields: Fields, saved: object): Concealed<Fields> {
  const keyOf = ({ place, text }: Credential) => JSON.stringify([place, text]);
  const marks = new Map([...savedCredentialsOf(saved)].map(([mark, credential]) => [keyOf(credential), mark]));
  let isIncomplete = false;

  const concealed = replaceCredentials(fields, (text, place) => {
    if (!isTyped(text)) return text;

    const mark = marks.get(keyOf({ text, place }));
    if (!mark) isIncomplete = true;
    return mark ?? TYPE_AGAIN;
  });
  return { fields: concealed, isIncomplete };
}

/** Puts the credentials of `saved` where concealed `fields` have marks for them. Any that is gone must be typed. */
export function restoreCredentials<Fields extends object>(fields: Fields, saved: object) {
  const credentials = savedCredentialsOf(saved);
  const json = JSON.stringify(fields).replace(SAVED_MARKS, (mark) => {
    const quoted = JSON.stringify(credentials.get(mark)?.text ?? TYPE_AGAIN);
    return quoted.slice(1, -1);
  });
  return parseExactly(json) as Fields;
}

/** The places in `fields` at which a credential has to be typed again. */
export function placesToTypeAgain(fields: object) {
  return Object.entries(fields).flatMap(([field, value]) => {
    if (!JSON.stringify(value)?.includes(TYPE_AGAIN)) return [];

    const marked = credentialsOf({ [field]: value }).filter(({ text }) => text.includes(TYPE_AGAIN));
    return marked.length > 0 ? [...new Set(marked.map(({ place }) => place))] : [labelOfField(field)];
  });
}
