/** The strings in a stream's JSON messages, each joined with those at the same path in the other messages. */

import type { Message } from "../api/types";

export interface TextField {
  text: string;
  lastPiece: string;
  /** How often it differed from the message before. An id or a model's name never does. */
  changes: number;
}

/** By path, such as `choices[0].delta.content`. */
export type TextFields = ReadonlyMap<string, TextField>;

/** The path of a message's own text, JSON or not. */
export const WHOLE_MESSAGE = "";

/** Where the APIs of language models put the next piece of a reply. */
const USUAL_PATHS = [
  "choices[0].delta.content",
  "choices[0].text",
  "delta.text",
  "delta",
  "candidates[0].content.parts[0].text",
  "delta.message.content.text",
  "message.content",
  "response",
  "token.text",
  "completion",
  "content",
  "text",
];

/** A host may use ids as keys, which would make new paths without end. */
const MOST_PATHS = 100;
const DEEPEST = 12;

/** The object or array that a message holds, if it holds one. */
export function jsonOf({ data, encoding }: Message): object | undefined {
  if (encoding === "base64" || !/^\s*[{[]/.test(data)) return undefined;
  try {
    return JSON.parse(data) as object;
  } catch {
    return undefined;
  }
}

function pathOfMember(outer: string, key: string) {
  if (!/^[\w$-]+$/.test(key)) return `${outer}[${JSON.stringify(key)}]`;
  return outer === "" ? key : `${outer}.${key}`;
}

function addPiece(fields: Map<string, TextField>, path: string, piece: string) {
  if (piece === "") return;

  const field = fields.get(path);
  if (field) {
    field.text += piece;
    if (piece !== field.lastPiece) field.changes += 1;
    field.lastPiece = piece;
  } else if (fields.size < MOST_PATHS || USUAL_PATHS.includes(path)) {
    fields.set(path, { text: piece, lastPiece: piece, changes: 0 });
  }
}

function addStrings(fields: Map<string, TextField>, path: string, value: unknown, depth: number) {
  if (typeof value === "string") return addPiece(fields, path, value);
  if (!(value instanceof Object) || depth === DEEPEST) return;

  for (const [key, inner] of Object.entries(value)) {
    const innerPath = Array.isArray(value) ? `${path}[${key}]` : pathOfMember(path, key);
    addStrings(fields, innerPath, inner, depth + 1);
  }
}

interface Reading {
  fields: Map<string, TextField>;
  messagesRead: number;
}

/** By a stream's first message. A live stream only grows, so each of its messages is read once. */
const readings = new WeakMap<Message, Reading>();

/** Of the text messages that came in. */
export function textFieldsOf(messages: Message[]): TextFields {
  const first = messages[0];
  if (!first) return new Map();

  const reading = readings.get(first) ?? { fields: new Map<string, TextField>(), messagesRead: 0 };
  readings.set(first, reading);

  for (const message of messages.slice(reading.messagesRead)) {
    reading.messagesRead += 1;
    if (message.direction === "out" || message.encoding === "base64") continue;
    addPiece(reading.fields, WHOLE_MESSAGE, message.data);
    addStrings(reading.fields, "", jsonOf(message), 0);
  }
  return new Map(reading.fields);
}

/** A usual path, else the one whose text changes most often, else the whole message. */
export function guessPath(fields: TextFields) {
  const usual = USUAL_PATHS.find((path) => fields.has(path));
  if (usual) return usual;

  const inJson = [...fields].filter(([path]) => path !== WHOLE_MESSAGE);
  const [liveliest] = inJson.toSorted(([, a], [, b]) => b.changes - a.changes);
  return liveliest?.[0] ?? WHOLE_MESSAGE;
}
