import type { Variable } from "../api/types";

/** What a variable's dialog holds. */
export type Fields = Pick<
  Variable,
  "name" | "value" | "secret" | "literal" | "description" | "ref" | "hosts" | "anywhere"
>;

export type FieldName = keyof Fields;

export const BLANK_FIELDS: Fields = {
  name: "",
  value: "",
  secret: false,
  literal: false,
  description: "",
  ref: null,
  hosts: [],
  anywhere: false,
};

/** A stored secret's value is left empty, which keeps it. */
export function fieldsOf({ name, value, secret, literal, description, ref, hosts, anywhere }: Variable): Fields {
  return { name, value: secret ? "" : value, secret, literal, description, ref, hosts, anywhere };
}

/**
 * The fields without those that a box above them has switched off. The dialog holds on to these, so that unticking a
 * box and ticking it again loses nothing.
 */
export function inEffect(fields: Fields): Fields {
  if (!fields.secret) return { ...fields, ref: null, hosts: [], anywhere: false };
  return fields.hosts.length > 0 ? fields : { ...fields, anywhere: false };
}

/** What the server is given. An external secret has no value of its own. */
export function toBody(typed: Fields) {
  const fields = inEffect(typed);
  return { ...fields, value: fields.ref ? undefined : fields.value };
}

export const isComplete = (fields: Fields) => fields.name !== "" && inEffect(fields).ref !== "";
