// Postman's property lists: headers, query parameters, form fields and cookies.

import { fromSdk } from "./sdk.js";
import { toText } from "./text.js";
import { note } from "./unsupported.js";

export class Item {
  /** The row that it was made from, whose other fields must survive a script. */
  #row;

  /**
   * @param {string} key
   * @param {any} value
   * @param {Row} [row]
   */
  constructor(key, value, row) {
    this.key = key;
    this.value = value;
    if (row?.enabled === false) this.disabled = true;
    this.#row = row;
  }

  /** @param {Row} row */
  static fromRow(row) {
    return new Item(row.name, row.value, row);
  }

  /** @param {any} given An item, its fields, or a header line. */
  static from(given) {
    if (given instanceof Item) return given;
    if (typeof given !== "string") {
      return Object.assign(new Item(given.key ?? given.name ?? "", given.value), fromSdk(given));
    }
    const [key, ...value] = given.split(":");
    return new Item(key.trim(), value.join(":").trim());
  }

  /** @returns {Row} */
  toRow() {
    const value = toText(this.value ?? "");
    return { encode: true, ...this.#row, name: toText(this.key), value, enabled: !this.disabled };
  }

  /** Whether a script made it, or gave it another value. */
  isEdited() {
    return this.#row?.value !== (this.value ?? "");
  }

  /** Whether its value is data that the server encodes, rather than text that goes as typed. */
  isData() {
    return !this.isEdited() && this.#row?.encode !== false;
  }

  get() {
    return this.value;
  }

  /** @param {unknown} value */
  set(value) {
    this.value = value;
  }

  /** @param {any} given */
  update(given) {
    Object.assign(this, Item.from(given));
  }

  valueOf() {
    return this.value;
  }

  toString() {
    return `${this.key}: ${this.value}`;
  }

  /** @returns {object} */
  toJSON() {
    return { ...this };
  }
}

/** @typedef {(item: Item, index: number, items: Item[]) => unknown} Visitor */

export class List {
  /** @param {Item[]} [members] */
  constructor(members = []) {
    this.members = members;
  }

  /**
   * The form in which keys are compared.
   * @param {unknown} key
   */
  fold(key) {
    return String(key);
  }

  /** @param {any} given */
  itemOf(given) {
    return Item.from(given);
  }

  /** @param {unknown} key The last one wins, as in Postman. */
  one(key) {
    const wanted = this.fold(key);
    return this.members.findLast((item) => this.fold(item.key) === wanted);
  }

  /** @param {unknown} key */
  get(key) {
    return this.one(key)?.valueOf();
  }

  get reference() {
    return Object.fromEntries(this.members.map((item) => [this.fold(item.key), item]));
  }

  /**
   * @param {any} key
   * @param {unknown} [value]
   */
  has(key, value) {
    const wanted = this.fold(key?.key ?? key);
    return this.members.some((item) => this.fold(item.key) === wanted && (value === undefined || item.value === value));
  }

  /** @param {any} key */
  indexOf(key) {
    return this.members.indexOf(typeof key === "string" ? this.one(key) : key);
  }

  /** @param {number} index */
  idx(index) {
    return this.members[index];
  }

  all() {
    return [...this.members];
  }

  count() {
    return this.members.length;
  }

  /** @param {Visitor} visit */
  each(visit) {
    this.all().every((item, index, items) => visit(item, index, items) !== false);
  }

  /** @param {Visitor} visit */
  forEach(visit) {
    this.all().forEach(visit);
  }

  /** @param {Visitor | string} visit A function, or the name of a field. */
  map(visit) {
    return this.members.map(typeof visit === "function" ? visit : (item) => Reflect.get(item, visit));
  }

  /** @param {Visitor | object} rule */
  filter(rule) {
    return this.members.filter(matcher(rule));
  }

  /** @param {Visitor | object} rule */
  find(rule) {
    return this.members.find(matcher(rule));
  }

  /**
   * @param {(sum: unknown, item: Item) => unknown} step
   * @param {unknown} start
   */
  reduce(step, start) {
    return this.members.reduce(step, start);
  }

  /** @param {any} given */
  add(given) {
    if (given != null) this.members.push(this.itemOf(given));
  }

  /** @param {any} given */
  append(given) {
    this.add(given);
  }

  /** @param {any} given */
  prepend(given) {
    this.members.unshift(this.itemOf(given));
  }

  /**
   * @param {any} given
   * @param {any} [before]
   */
  insert(given, before) {
    const index = this.indexOf(before);
    this.members.splice(index < 0 ? this.count() : index, 0, this.itemOf(given));
  }

  /**
   * @param {any} given
   * @param {any} [after]
   */
  insertAfter(given, after) {
    this.members.splice(this.indexOf(after) + 1, 0, this.itemOf(given));
  }

  /**
   * Upserts each of the given items.
   * @param {any} given
   * @param {boolean} [prune] Removes the others.
   */
  assimilate(given, prune) {
    const items = new List().populate(given).all();
    for (const item of items) this.upsert(item);

    const keys = new Set(items.map((item) => this.fold(item.key)));
    if (prune) this.members = this.members.filter((item) => keys.has(this.fold(item.key)));
  }

  /** @param {any} given */
  upsert(given) {
    const item = this.itemOf(given);
    const existing = this.one(item.key);
    if (existing?.disabled && !("disabled" in item)) note("upsert turns on a row that was off. Postman leaves it off.");
    if (existing) Object.assign(existing, existing.disabled && { disabled: false }, item);
    else this.members.push(item);
    return !existing;
  }

  /** @param {any} rule A key, an item or a predicate. */
  remove(rule) {
    /** @type {Visitor} */
    const matches =
      typeof rule === "function"
        ? rule
        : (item) => (rule instanceof Item ? item === rule : this.fold(item.key) === this.fold(rule?.key ?? rule));
    this.members = this.members.filter((item, index, items) => !matches(item, index, items));
  }

  clear() {
    this.members = [];
  }

  /** @param {any} given A list, an array, header lines, or an object of names and values. */
  populate(given) {
    given = fromSdk(given);
    if (given instanceof List) given = given.all();
    else if (typeof given === "string") given = this.split(given).filter(Boolean);
    else if (given && !Array.isArray(given)) {
      const single = "key" in given && "value" in given;
      given = single ? [given] : Object.entries(given).map(([key, value]) => ({ key, value }));
    }
    for (const item of given ?? []) this.add(item);
    return this;
  }

  /** @param {any} given */
  repopulate(given) {
    const kept = given instanceof List ? given.all() : given;
    this.clear();
    this.populate(kept);
  }

  /** @param {string} text */
  split(text) {
    return text.split(/\r?\n/);
  }

  /**
   * @param {boolean} [excludeDisabled]
   * @param {boolean} [caseSensitive]
   * @param {boolean} [multiValue] Gives an array for a repeated key.
   */
  toObject(excludeDisabled, caseSensitive, multiValue = true) {
    const values = new Map();
    for (const item of this.members) {
      if (excludeDisabled && item.disabled) continue;
      const key = caseSensitive ? item.key : this.fold(item.key);
      const value = item.valueOf() ?? "";
      values.set(key, multiValue && values.has(key) ? [values.get(key), value].flat() : value);
    }
    return Object.fromEntries(values);
  }

  toRows() {
    return this.members.map((item) => Item.from(item).toRow());
  }

  toJSON() {
    return this.members.map((item) => Item.from(item).toJSON());
  }

  [Symbol.iterator]() {
    return this.members.values();
  }
}

/**
 * @param {any} rule A predicate, or the fields to match.
 * @returns {Visitor}
 */
function matcher(rule) {
  if (typeof rule === "function") return rule;
  return (item) => Object.entries(rule).every(([field, value]) => Reflect.get(item, field) === value);
}

export class HeaderList extends List {
  /** @param {unknown} key */
  fold(key) {
    return String(key).toLowerCase();
  }

  /**
   * @param {any} given A header, or its value.
   * @param {unknown} [name] Its name, if the first is its value.
   */
  add(given, name) {
    if (given?.name && !given.key) note("A header with a `name` and no `key` is sent. Postman leaves it out.");
    super.add(typeof name === "string" && typeof given !== "object" ? { key: name, value: given } : given);
  }

  /** As in Postman, an array is one header for each of its values, and `null` is that word. */
  toRows() {
    return this.members.flatMap((given) => {
      const item = Item.from(given);
      const row = item.toRow();
      return [item.value].flat().map((value) => ({ ...row, value: toText(value) }));
    });
  }

  toString() {
    return this.members.map((item) => (item.disabled ? "" : `${item}\r\n`)).join("");
  }
}

class Parameter extends Item {
  valueOf() {
    return this.value ?? "";
  }

  toString() {
    /** @param {unknown} part */
    const escape = (part) => toText(part).replace(/[&#]/g, encodeURIComponent);
    return this.value == null ? escape(this.key) : `${escape(this.key)}=${escape(this.value)}`;
  }
}

/** A query or a URL-encoded form. A parameter without `=` has the value null. */
export class ParameterList extends List {
  /** @param {string} text */
  split(text) {
    return text.split("&");
  }

  /** @param {any} given */
  itemOf(given) {
    if (typeof given !== "string") return Object.setPrototypeOf(Item.from(given), Parameter.prototype);
    const [key, ...value] = given.split("=");
    return new Parameter(key, value.length > 0 ? value.join("=") : null);
  }

  toString() {
    return this.members
      .filter((item) => !item.disabled)
      .map((item) => this.itemOf(item))
      .join("&");
  }
}
