/** The server names a field by its path in the API, such as `assertions[3].expr`. The page has its own names. */

import { labelOfField } from "../diff/fieldLabels";

/** The fields that the page has a control for, and which go by `labelOfField`. */
const PLAIN_FIELDS = new Set([
  ...["name", "description", "url", "method", "value", "ref", "contentType", "operationId", "parentId", "folderId"],
  ...["email", "currentPassword", "role", "limits", "version", "data", "iterations", "auth", "authUrl", "clientId"],
  ...["token", "namespace", "accessKey", "secretKey", "sessionToken", "endpoint", "scope", "audience", "kind"],
  ...["roleId", "secretId", "mount", "prefix", "tenantId", "clientSecret", "authority"],
  ...["workspaceEnvironmentId", "projectEnvironmentId", "settings", "headers", "messages", "examples", "overrides"],
]);

/** Those whose control has another name than a comparison gives them. */
const controlLabels: Record<string, string> = {
  hosts: "Hosts",
  tags: "Tags",
  headers: "Headers",
  messages: "Messages",
  examples: "Examples",
  tagWeights: "Tag weights",
  libraryIds: "Libraries",
  password: "New password",
  expiresAt: "Expires",
  readSecrets: "Reads secrets",
  scopeIds: "Requests",
  environmentIds: "Environments",
  gatewayIds: "Gateways",
};

interface RowNames {
  /** What a sentence calls one row. */
  inWords: string;
  /** The `noun` of its `RowsTable`. */
  noun: string;
  columns?: Record<string, string>;
}

const tables: Record<string, RowNames> = {
  assertions: { inWords: "test", noun: "Assertion", columns: { from: "Of", op: "Check", value: "Expected" } },
  captures: { inWords: "capture", noun: "Capture" },
  headers: { inWords: "header", noun: "Header" },
  query: { inWords: "query parameter", noun: "Query parameter" },
  path: { inWords: "path parameter", noun: "Path parameter" },
  examples: { inWords: "example", noun: "Example" },
  overrides: { inWords: "override", noun: "Override" },
};

interface NamedField {
  words: string;
  /** The accessible name of the control that holds it. */
  control: string;
}

const PATH = /^(?:(?<group>\w+)\.)?(?<field>\w+)(?:\[(?<index>\d+)\](?:\.(?<column>\w+))?)?$/;

const own = <Value>(record: Record<string, Value>, key: string) =>
  Object.hasOwn(record, key) ? record[key] : undefined;

function fieldAt(path: string): NamedField | undefined {
  const { group, field, index, column } = PATH.exec(path)?.groups ?? {};
  if (!field) return undefined;
  const position = Number(index) + 1;

  const table = own(tables, field);
  if (table && column) {
    const title = own(table.columns ?? {}, column) ?? labelOfField(column);
    return {
      words: `“${title}” of ${table.inWords} ${position}`,
      control: `${table.noun} ${position} ${title.toLowerCase()}`,
    };
  }

  const root = group ?? field;
  if (column || !(PLAIN_FIELDS.has(root) || own(controlLabels, root))) return undefined;

  const control = own(controlLabels, field) ?? labelOfField(field);
  return { words: index ? `Entry ${position} of “${control}”` : `“${control}”`, control };
}

/** Backticks also stand around users' own names, and a variable may be called `url`. */
export type FieldsNamed = "anywhere" | "after that";

/** Why something typed was refused, in the page's words. An `ErrorNotice` that shows it marks the control. */
export class Refusal extends Error {
  /** The accessible name of the control at fault. */
  readonly control?: string;

  constructor(detail: string, fieldsNamed: FieldsNamed = "anywhere") {
    const fields: NamedField[] = [];
    const message = detail.replace(/(that )?`([^`]+)`/g, (quoted, that: string | undefined, path: string) => {
      const field = that || fieldsNamed === "anywhere" ? fieldAt(path) : undefined;
      if (!field) return quoted;

      fields.push(field);
      return that ? `that ${field.control.toLowerCase()}` : field.words;
    });

    super(message);
    this.control = (detail.startsWith("`") ? fields[0] : fields.at(-1))?.control;
  }
}

/** The messages about a send are full of users' names, so only these, which nobody would choose, are taken for fields. */
const SETTINGS_IN_NOTICES = ["anywhere", "closeAfter", "settings.httpVersion"];

export function wordsForSettingInNotice(quoted: string) {
  return SETTINGS_IN_NOTICES.includes(quoted) ? `“${labelOfField(quoted.replace("settings.", ""))}”` : undefined;
}
