/** The server gives a whole row, auth, body or example as JSON. This puts it into words. */

import { isJsonObject, parseExactly } from "../api/exactJson";
import type { SpecChange } from "../api/types";
import { describeFields } from "../diff/describeFields";
import { labelOfField } from "../diff/fieldLabels";
import { formatAlternatives } from "../ui/format";

export type FieldChange = SpecChange["fields"][number];

export interface WordedChange extends FieldChange {
  /** A row is one sentence, which reads better whole than as a diff. */
  isRow?: boolean;
}

type Members = Record<string, unknown>;

const ROW_NOUNS: Record<string, string> = {
  path: "path parameter",
  query: "query parameter",
  headers: "header",
  "body.fields": "form field",
  variables: "variable",
};

function parsed(text: string | null): unknown {
  try {
    return text === null ? undefined : parseExactly(text);
  } catch {
    return undefined;
  }
}

const plain = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** Such as "required" or "maximum 100". */
function detail(name: string, value: unknown) {
  const label = labelOfField(name).toLowerCase();
  if (typeof value === "boolean" && name !== "default") return value ? label : `not ${label}`;
  return `${label} ${plain(value)}`;
}

function schemaDetails(schema: Members): string[] {
  return Object.entries(schema).map(([keyword, value]) => {
    if (keyword === "type") return formatAlternatives([value].flat().map(plain));
    if (keyword === "enum" && Array.isArray(value)) return `one of ${formatAlternatives(value.map(plain))}`;
    if (keyword === "items" && isJsonObject(value)) return `each ${schemaDetails(value).join(", ")}`;
    return detail(keyword, value);
  });
}

/** Such as "limit = 20 (required, integer)", with the description on the next line. */
function describeRow({ name, value, description, schema, enabled, ...rest }: Members) {
  const details = Object.entries(rest).map(([member, setting]) => detail(member, setting));
  if (enabled === false) details.unshift("switched off");
  if (isJsonObject(schema)) details.push(...schemaDetails(schema));

  const assignment = value ? `${plain(name)} = ${plain(value)}` : plain(name);
  const line = details.length > 0 ? `${assignment} (${details.join(", ")})` : assignment;
  return description ? `${line}\n${plain(description)}` : line;
}

/** A name may hold dots, so only the row's own name tells `query.page.size` from a member of the row `page`. */
function isWholeRow(field: string, list: string, value: unknown): value is Members {
  if (!isJsonObject(value) || typeof value.name !== "string") return false;

  // Of several rows with one name, the later ones are numbered.
  const own = `${list}.${value.name}`;
  return field === own || field.replace(/ \(\d+\)$/, "") === own;
}

function describeSide(field: string, text: string | null) {
  const value = parsed(text);

  if (Object.hasOwn(ROW_NOUNS, field) && Array.isArray(value)) return value.map(describeRow).join("\n");
  if ((field === "auth" || field === "body") && isJsonObject(value)) return describeFields({ [field]: value });
  if (isWholeRow(field, "examples", value)) return describeFields({ examples: [{ headers: [], ...value }] });
  return text;
}

export function inWords({ field, current, incoming }: FieldChange): WordedChange {
  const row = parsed(incoming ?? current);
  const isOnOneSide = current === null || incoming === null;

  for (const [list, noun] of Object.entries(ROW_NOUNS)) {
    if (!isOnOneSide || !isWholeRow(field, list, row)) continue;

    const text = describeRow(row);
    if (current === null) return { field: `New ${noun}`, current, incoming: text, isRow: true };
    return { field: `Removed ${noun}`, current: text, incoming, isRow: true };
  }

  return { field, current: describeSide(field, current), incoming: describeSide(field, incoming) };
}
