/** Finds the stretches of a text that are meant for a credential. The text may be half typed, so nothing parses it. */

import { isCredentialName, isCredentialParameter } from "./credentialNames";

export interface Slot {
  /** What the text calls it, such as `password`. */
  name: string;
  start: number;
  end: number;
}

/** In code and prose, what follows a name without quotes is an expression or a sentence. In data it is the value. */
export type TextKind = "data" | "code" | "prose";

/** A few words, as the name of a member, a parameter or a variable may have. */
const NAME = /[\w.%[\]-]+(?: [\w.-]+){0,3}/g;

/** A name this far from the end of a slot is part of that slot's value. Following each would take quadratic time. */
const SLOT_MARGIN = 256;

const AFTER_A_NAME = /[\\"']*\s*[:=,\]]/y;

/** What may follow a credential's name. Each pattern is tried where the name ends. */
const QUOTED_VALUES = [
  // "name": "value" and name = 'value'. The closing quote may not be there yet.
  /["'\]]*\s*[:=]+\s*"(?<value>(?:[^"\\\n]|\\.)*)/dy,
  /["'\]]*\s*[:=]+\s*'(?<value>(?:[^'\\\n]|\\.)*)/dy,
  /["'\]]*\s*[:=]+\s*`(?<value>[^`]*)/dy,
  // JSON inside a JSON string.
  /\\+"\s*:\s*\\+"(?<value>[^"\n]*?)(?=\\*"|$)/dmy,
  // "name": ["one", "two"]
  /"\s*:\s*\[(?<value>(?:"(?:[^"\\\n]|\\.)*"|[^\]])*)/dy,
];

const BARE_VALUES = [
  // name=value in a query or a form.
  /=(?<value>[^&"\n]*)/dy,
  // "name": 1234
  /"\s*:\s*(?<value>(?:\{\{[^{}]*\}\}|[^\s,{}[\]])+)/dy,
  // name: value, to the end of the line.
  / *[:=] *(?<value>[^\s"][^"\n]*)/dy,
];

const ARGUMENTS = [
  // set("name", "value")
  /["']\s*,\s*(["'`])(?<value>(?:\\.|(?!\1).)*)/dy,
  // { key: "name", value: "value" }
  /["']\s*,\s*"?value"?\s*:\s*(["'`])(?<value>(?:\\.|(?!\1).)*)/dy,
];

const VALUES: Record<TextKind, RegExp[]> = {
  data: [...QUOTED_VALUES, ...BARE_VALUES],
  code: [...QUOTED_VALUES, ...ARGUMENTS],
  prose: [...QUOTED_VALUES, ...ARGUMENTS],
};

/** Patterns that find a credential wherever it stands. One without a name of its own has `name`. */
const SHAPES = [
  { pattern: /<(?<name>[\w:.-]{1,64})(?:\s[^<>]*)?>(?<value><!\[CDATA\[.*?(?:\]\]>|$)|[^<]*)/dgs },
  { name: "password", pattern: /:\/\/[^\s/?#:@"]*:(?<value>[^\s/"]*)@/dg },
  { name: "user", pattern: /:\/\/(?<value>[^\s/?#:@"]+):?@/dg },
  // A password whose `@` is still to come. A port is digits or a placeholder.
  { name: "password", pattern: /:\/\/[^\s/?#:@"[]*:(?!\d*(?:[\s/?#"'`<),;.]|$)|\$?\{)(?<value>[^\s/@"]+)/dg },
  { name: "token", pattern: /\b(?:Bearer|Basic) +(?=[a-z]*[\d_.=+/-]\w|\w{16})(?<value>[\w.~+/=-]+)/dg },
  { name: "token", pattern: /\b(?<value>eyJ[\w-]{8,}\.[\w.-]*)/dg },
  { name: "private key", pattern: /(?<value>-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:PRIVATE KEY-----|$))/dgs },
];

function slotOf(name: string, match: RegExpExecArray | null): Slot | undefined {
  const range = match?.indices?.groups?.value;
  return range && { name, start: range[0], end: range[1] };
}

function valueAfter(name: string, text: string, position: number, kind: TextKind) {
  for (const pattern of VALUES[kind]) {
    pattern.lastIndex = position;
    const slot = slotOf(name, pattern.exec(text));
    if (slot) return slot;
  }
  return undefined;
}

function slotsByName(text: string, kind: TextKind) {
  const slots: Slot[] = [];
  // A large body repeats a few names many times, and testing a name is slow.
  const telling = new Map<string, boolean>();

  for (const match of text.matchAll(NAME)) {
    const name = match[0];
    const end = match.index + name.length;
    const isDeepInSlot = end + SLOT_MARGIN < (slots.at(-1)?.end ?? 0);
    if (isDeepInSlot) continue;

    AFTER_A_NAME.lastIndex = end;
    if (!AFTER_A_NAME.test(text)) continue;

    if (!telling.has(name)) telling.set(name, isCredentialName(name));
    const isParameter = text[end] === "=";
    if (!telling.get(name) && !(isParameter && isCredentialParameter(name))) continue;

    const slot = valueAfter(name, text, end, kind);
    if (slot) slots.push(slot);
  }
  return slots;
}

function slotsByShape(text: string, kind: TextKind) {
  const slots: Slot[] = [];
  for (const shape of SHAPES) {
    for (const match of text.matchAll(shape.pattern)) {
      const name = shape.name ?? match.groups?.name ?? "";
      const slot = slotOf(name, match);
      if (!slot || !(shape.name || isCredentialName(name))) continue;

      // Prose says `Bearer <token>`, which opens no element.
      const isPlaceholder = kind === "prose" && !shape.name && !text.startsWith("</", slot.end);
      if (!isPlaceholder) slots.push(slot);
    }
  }
  return slots;
}

/** The slots of a text in order. Those that overlap are one. */
export function slotsIn(text: string, kind: TextKind) {
  const found = [...slotsByName(text, kind), ...slotsByShape(text, kind)];
  const slots: Slot[] = [];
  for (const slot of found.toSorted((a, b) => a.start - b.start)) {
    const last = slots.at(-1);
    if (last && slot.start < last.end) last.end = Math.max(last.end, slot.end);
    else slots.push(slot);
  }
  return slots;
}
